"""The bipartite configuration model."""

import numpy as np

from collabplex._core.arrays import Ints, Unsigned
from collabplex._core.incidence import Incidence, from_rows
from collabplex._core.kernels import kernel
from collabplex._core.seeds import random_words

# Each seat is offered this many swaps, and is as often drawn for another's.
SWAPS_PER_SEAT = 6
_BLOCK = 8
_AHEAD = 128


def rewire(memberships: Incidence, stream: np.random.Generator) -> Incidence:
    """Random ties with both degree sequences kept exactly, and no actor twice in a tie."""
    seats, starts = memberships.nnz, memberships.indptr
    members = np.append(memberships.indices, np.zeros(_BLOCK, np.int32))
    tie_of_seat = np.repeat(np.column_stack([starts[:-1], starts[1:]]), np.diff(starts), axis=0)
    for _ in range(SWAPS_PER_SEAT):
        _swap_seats(tie_of_seat, members, random_words(stream, seats, 1).ravel())
    return from_rows(starts, members[:seats], memberships.shape[1])


@kernel
def _swap_seats(tie_of_seat: Ints, members: Ints, words: Unsigned) -> None:
    """A refused swap counts as a step, which keeps the chain's distribution uniform."""
    seats = len(words)
    for start in range(0, seats, _AHEAD):
        turn = range(np.uint64(start), np.uint64(min(start + _AHEAD, seats)))
        # Fetching the next partners all at once, into the padding, overlaps the waits for memory.
        fetched = 0
        for a in turn:
            b = np.uint64(words[a] * seats >> 32)
            fetched ^= members[b] ^ tie_of_seat[b, 0]
        members[-1] = fetched
        for a in turn:
            b = np.uint64(words[a] * seats >> 32)
            first, second = members[a], members[b]
            in_a = _is_in(second, members, tie_of_seat[a, 0], tie_of_seat[a, 1])
            if not in_a | _is_in(first, members, tie_of_seat[b, 0], tie_of_seat[b, 1]):
                members[a], members[b] = second, first


@kernel
def _is_in(actor: int, members: Ints, start: int, end: int) -> bool:
    """In whole blocks, since a loop of uneven length costs more than looking too far."""
    found, block = False, np.int64(start)
    while block < end:
        matches = 0
        for place in range(_BLOCK):
            matches |= (members[np.uint64(block) + np.uint64(place)] == actor) << place
        found |= matches & ((1 << min(int(end - block), _BLOCK)) - 1) > 0
        block += _BLOCK
    return found
