"""The compiled loop of the bipartite configuration model."""

import numpy as np

from collabplex._core.arrays import Ints
from collabplex._core.incidence import Incidence, from_rows, row_counts
from collabplex._core.kernels import kernel

# Each seat is offered this many swaps, and is on average as often drawn for another's.
SWAPS_PER_SEAT = 6


def rewire(memberships: Incidence, stream: np.random.Generator) -> Incidence:
    """Shuffle the seats, keeping both degree sequences exactly and no actor twice in a tie."""
    seats, (ties, actors) = memberships.nnz, memberships.shape
    starts, members = memberships.indptr, memberships.indices.copy()
    tie_of_seat = np.repeat(np.arange(ties), row_counts(memberships))
    for _ in range(SWAPS_PER_SEAT):
        _swap_seats(starts, members, tie_of_seat, stream.integers(seats, size=seats))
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


@kernel
def _sits_in(actor: int, tie: int, starts: Ints, members: Ints) -> bool:
    return actor in members[starts[tie] : starts[tie + 1]]
