"""The bipartite configuration model."""

import numpy as np
from numba import njit

from collabplex.arrays import Ints
from collabplex.incidence import Incidence, from_rows

# Each seat is offered this many swaps, and is as often drawn for another's.
SWAPS_PER_SEAT = 6


def rewire(memberships: Incidence, stream: np.random.Generator) -> Incidence:
    """Random ties with both degree sequences kept exactly, and no actor twice in a tie."""
    members = memberships.indices.copy()
    _swap_seats(memberships.indptr, members, SWAPS_PER_SEAT, stream)
    return from_rows(memberships.indptr, members, memberships.shape[1])


@njit(cache=True, nogil=True)
def _swap_seats(starts: Ints, members: Ints, sweeps: int, stream: np.random.Generator) -> None:
    """A refused swap counts as a step, which keeps the chain's distribution uniform."""
    ends = np.empty((len(members), 2), np.uint32)
    for tie in range(len(starts) - 1):
        for seat in range(starts[tie], starts[tie + 1]):
            ends[seat, 0], ends[seat, 1] = starts[tie], starts[tie + 1]
    for _ in range(sweeps):
        for a in range(len(members)):
            b = int(stream.random() * len(members))
            first, second, clash = members[a], members[b], False
            for seat in range(ends[a, 0], ends[a, 1]):
                clash |= members[seat] == second
            for seat in range(ends[b, 0], ends[b, 1]):
                clash |= members[seat] == first
            if not clash:
                members[a], members[b] = second, first
