"""Working through items on several cores, in order and with bounded memory."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar

from collabplex.errors import CollabplexError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer items than this are done before worker processes would have started.
_FEW_ITEMS = 8


class ParallelMap(Protocol):
    """Like `map`, perhaps on several cores."""

    def __call__(
        self, work: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterator[Result]: ...


def map_in_process(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """On this core."""
    return map(work, items)


def map_in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """For work that releases the interpreter's lock."""
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from _in_order(pool, work, items, threads)


def map_in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], processes: int
) -> Iterator[Result]:
    """For work in Python, on items that take a fraction of a second each."""
    rest = iter(items)
    first = list(itertools.islice(rest, _FEW_ITEMS if processes > 1 else 0))
    with process_pool(processes if len(first) == _FEW_ITEMS else 1) as parallel_map:
        yield from parallel_map(work, itertools.chain(first, rest))


@contextmanager
def process_pool(processes: int) -> Iterator[ParallelMap]:
    """Workers for several rounds of work, such as Infomap's, that keeps the interpreter's lock."""
    if processes == 1:
        yield map_in_process
        return
    # loky, unlike multiprocessing, never runs the calling script again.
    from loky import ProcessPoolExecutor

    with ProcessPoolExecutor(processes) as pool:
        yield lambda work, items: _in_order(pool, work, items, processes)


def cores_to_use(threads: int | None) -> int:
    """A caller's `threads`, or else all the cores that this process may use."""
    if threads is None:
        from loky import cpu_count

        return int(cpu_count())
    if threads < 1:
        raise CollabplexError(f"`threads` is 1 or more, but got {threads}.")
    return threads


def _in_order(
    pool: Executor, work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(pool.submit(work, item))
        if len(pending) > 2 * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
