"""The compiled loop of the bipartite configuration model."""

import numpy as np

from collabplex._core.arrays import Ints
from collabplex._core.incidence import Incidence, from_rows, row_counts
from collabplex._core.kernels import inlined, kernel

# Each seat is offered this many swaps, and is on average as often drawn for another's.
SWAPS_PER_SEAT = 6


def rewire(
    memberships: Incidence, stream: np.random.Generator, kinds: Ints | None = None
) -> Incidence:
    """Shuffle the seats, keeping both degree sequences exactly and no actor twice in a tie.

    Given the kind of each tie, as a number, actors change places only between ties of one kind.
    """
    seats, (ties, actors) = memberships.nnz, memberships.shape
    starts, members = memberships.indptr, memberships.indices.copy()
    tie_of_seat = np.repeat(np.arange(ties), row_counts(memberships))
    # A seat's partner is drawn from the stretch of `by_kind` that holds the seats of its kind.
    kind = np.zeros(seats, np.int64) if kinds is None else kinds[tie_of_seat]
    by_kind, counts = np.argsort(kind, kind="stable"), np.bincount(kind)
    first, alike = (np.cumsum(counts) - counts)[kind], seats if kinds is None else counts[kind]
    for _ in range(SWAPS_PER_SEAT):
        partners = by_kind[first + stream.integers(alike, size=seats)]
        _swap_seats(starts, members, tie_of_seat, partners)
    return from_rows(starts, members, actors)


@kernel
def _swap_seats(starts: Ints, members: Ints, tie_of_seat: Ints, partners: Ints) -> None:
    """Swap each seat's actor with that of its partner, unless one would then sit twice in a tie.

    A refused swap is not drawn again, which keeps all networks equally likely.
    """
    for seat, partner in enumerate(partners):
        actor, other = members[seat], members[partner]
        if _sits_in(actor, tie_of_seat[partner], starts, members):
            continue
        if _sits_in(other, tie_of_seat[seat], starts, members):
            continue
        members[seat], members[partner] = other, actor


@inlined
def _sits_in(actor: int, tie: int, starts: Ints, members: Ints) -> bool:
    found = False
    for seat in range(np.uint64(starts[tie]), np.uint64(starts[tie + 1])):
        found |= members[seat] == actor
    return found
