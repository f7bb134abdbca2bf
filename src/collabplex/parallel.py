"""Working through items on several cores, in order and with bounded memory."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer items than this are done before worker processes would have started.
_FEW_ITEMS = 8


def in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """For work that releases the interpreter's lock."""
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from _in_order(pool, work, items, threads)


def in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], processes: int
) -> Iterator[Result]:
    """For work in Python. loky, unlike multiprocessing, never runs the calling script again."""
    rest = iter(items)
    first = list(itertools.islice(rest, _FEW_ITEMS if processes > 1 else 0))
    if len(first) < _FEW_ITEMS:
        yield from map(work, itertools.chain(first, rest))
        return
    from loky import ProcessPoolExecutor

    with ProcessPoolExecutor(processes) as pool:
        yield from _in_order(pool, work, itertools.chain(first, rest), processes)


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
