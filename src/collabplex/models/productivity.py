"""Careers at a fixed rate: actors differ in productivity, and no tie makes the next more likely."""

import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex._core.kernels import kernel

# After this many draws of actors who are in the tie already, the last one stands.
TRIES = 20


@kernel
def redate_returns(
    starts: Ints, members: Ints, is_return: Mask, opens_date: Mask, stream: np.random.Generator
) -> Ints:
    """Deal out the seats that `is_return` marks anew, and give the actor on every seat.

    Each actor keeps their first date and their number of seats after it. If every actor joins ties
    at a constant rate of their own, whatever those rates are, all such arrangements are equally
    likely. One is drawn by going through the dates with an urn of the returns that are still due.
    """
    dealt = members.copy()
    due = np.bincount(members[is_return], minlength=members.max() + 1)
    urn, filled, entered = np.empty(due.sum(), np.int64), 0, 0
    last_tie = np.full(len(due), -1, np.int64)
    for tie in range(len(starts) - 1):
        if opens_date[tie]:
            for actor in members[entered : starts[tie]]:
                urn[filled : filled + due[actor]] = actor
                filled += due[actor]
                due[actor] = 0
            entered = starts[tie]
        for seat in range(starts[tie], starts[tie + 1]):
            if is_return[seat]:
                for _ in range(TRIES):
                    place = int(stream.random() * filled)
                    if last_tie[urn[place]] != tie:
                        break
                filled -= 1
                dealt[seat], urn[place] = urn[place], urn[filled]
                last_tie[dealt[seat]] = tie
    return dealt
