"""Parallel versions of `map` that keep the order of the items and hold few of them in memory."""

import itertools
import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar, cast

from collabplex.errors import CollabplexError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer items than this are done before worker processes would have started.
_FEW_ITEMS = 8
_may_fork = False


class ParallelMap(Protocol):
    """A function that behaves like the built-in `map`, but may use several cores."""

    def __call__(
        self, work: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterator[Result]: ...


def map_in_process(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Apply `work` to each item in this process, in order."""
    return map(work, items)


def map_in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """Apply `work` to each item in `threads` threads, and yield the results in order.

    This only saves time if `work` releases the global interpreter lock, as numba kernels do.
    """
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from _in_order(pool, work, items, threads)


def map_in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], processes: int
) -> Iterator[Result]:
    """Apply `work` to each item in worker processes, and yield the results in order.

    It suits pure Python work that takes a fraction of a second per item. If there are only a few
    items, no workers are started.
    """
    rest = iter(items)
    first = []
    if processes > 1:
        first = list(itertools.islice(rest, _FEW_ITEMS))
    with process_pool(processes if len(first) == _FEW_ITEMS else 1) as parallel_map:
        yield from parallel_map(work, itertools.chain(first, rest))


@contextmanager
def process_pool(processes: int) -> Iterator[ParallelMap]:
    """Start worker processes, and provide a `ParallelMap` that can use them many times.

    It suits work that holds the global interpreter lock, such as Infomap. With one process, the
    work is done in this one.
    """
    if processes == 1:
        yield map_in_process
        return
    with _start_workers(processes) as pool:
        yield lambda work, items: _in_order(pool, work, items, processes)


def allow_forks() -> None:
    """Let workers start as forks of this process, which saves each two seconds of imports.

    Only a process that runs nothing but our own code can know that this is safe.
    """
    global _may_fork
    _may_fork = True


def _start_workers(processes: int) -> Executor:
    if _may_fork and threading.active_count() == 1:
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _end_with_parent)
        # The first item forks all workers, which has to be before any thread starts.
        pool.submit(int)
        return pool
    # loky, unlike multiprocessing, never runs the calling script again.
    import loky

    return cast(Executor, loky.ProcessPoolExecutor(processes))


def _end_with_parent() -> None:
    """Keep a worker from waiting for ever if its parent is killed."""

    def watch() -> None:
        cast(multiprocessing.Process, multiprocessing.parent_process()).join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def cores_to_use(threads: int | None) -> int:
    """Return `threads` after checking it, or the number of available cores if it is None."""
    if threads is None:
        from loky import cpu_count

        return int(cpu_count())
    if not hasattr(threads, "__index__"):
        raise CollabplexError(f"`threads` is a whole number, but got {threads!r}.")
    if threads < 1:
        raise CollabplexError(f"`threads` is 1 or more, but got {threads}.")
    return threads


def _in_order(
    pool: Executor, work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Yield the results in the order of the items, submitting about two items per worker ahead."""
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(pool.submit(work, item))
        if len(pending) > 2 * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
