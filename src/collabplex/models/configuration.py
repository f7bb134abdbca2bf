"""The bipartite configuration model."""

import numpy as np
from numba import njit

from collabplex.arrays import Ints
from collabplex.teams import Incidence, from_rows

# Each seat then takes part in twelve tries on average, and all but a few in a million in one.
SWAPS_PER_SEAT = 6


def rewire(memberships: Incidence, stream: np.random.Generator) -> Incidence:
    """Random ties with both degree sequences kept exactly, and no actor twice in a tie."""
    members = memberships.indices.copy()
    _swap_seats(memberships.indptr, members, SWAPS_PER_SEAT * len(members), stream)
    return from_rows(memberships.indptr, members, memberships.shape[1])


@njit(cache=True, nogil=True)
def _swap_seats(starts: Ints, members: Ints, tries: int, stream: np.random.Generator) -> None:
    """A refused swap counts as a step, which keeps the chain's distribution uniform."""
    tie_of = np.empty(len(members), np.int32)
    for tie in range(len(starts) - 1):
        tie_of[starts[tie] : starts[tie + 1]] = tie
    for _ in range(tries):
        a, b = int(stream.random() * len(members)), int(stream.random() * len(members))
        clash = False
        for seat, actor in ((a, members[b]), (b, members[a])):
            for other in range(starts[tie_of[seat]], starts[tie_of[seat] + 1]):
                clash |= members[other] == actor
        if not clash:
            members[a], members[b] = members[b], members[a]
