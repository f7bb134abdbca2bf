"""The compiled growth of ties, which serves the sublinear, team assembly and Ramasco models."""

import numpy as np
from numba import njit

from collabplex.arrays import Floats, Ints, Mask

# Draws of a collaborator that may hit someone already seated before all are listed.
_TRIES = 12
# Columns of the record that each seat keeps of its actor's career.
TIE, DEGREE, DEPTH, PREVIOUS, JUMP = range(5)


@njit(cache=True, nogil=True)
def fill_seats(
    starts: Ints,
    is_new: Mask,
    alpha: float,
    by_ties: bool,
    p_triad: float,
    newcomers_break_triads: bool,
    sure_ties: int,
    survival: float,
    stream: np.random.Generator,
) -> Ints:
    """The actor on each seat, numbered by arrival. A seat that no one can take goes to a newcomer.

    An existing actor's weight is max(k, 1)^alpha, or their number of ties if `by_ties`. With
    `p_triad`, a seat goes instead to a collaborator of the last existing actor seated. After
    `sure_ties`, an actor outlives each further tie with probability `survival`.
    """
    seats = starts[-1]
    members = np.empty(seats, np.int32)
    careers = np.empty((seats, 5), np.int32)
    last_seat = np.full(seats, -1, np.int32)
    seated_in = np.full(seats, -1, np.int32)
    weights = np.zeros(seats)
    tree: Floats = np.zeros(2)
    actors, available = 0, 0
    for tie in range(len(starts) - 1):
        size = starts[tie + 1] - starts[tie]
        while len(tree) - 1 < actors + size:
            tree = _doubled(tree)
        introducer = -1
        for seat in range(starts[tie], starts[tie + 1]):
            actor = -1
            if not is_new[seat] and available:
                if introducer >= 0 and p_triad > 0 and stream.random() < p_triad:
                    actor = _free_collaborator(
                        last_seat[introducer], careers, starts, members, seated_in, tie, stream
                    )
                while actor < 0 or actor >= actors or weights[actor] == 0:
                    actor = _locate(tree, stream.random() * tree[-1])
                _add(tree, actor, -weights[actor])
                weights[actor] = 0
                available -= 1
                introducer = actor
            else:
                actor = actors
                actors += 1
                if newcomers_break_triads:
                    introducer = -1
            members[seat] = actor
            seated_in[actor] = tie
        for seat in range(starts[tie], starts[tie + 1]):
            actor = members[seat]
            _extend_career(careers, seat, last_seat[actor], tie, size - 1)
            last_seat[actor] = seat
            ties = careers[seat, DEPTH]
            if ties <= sure_ties or stream.random() < survival:
                weights[actor] = ties if by_ties else max(careers[seat, DEGREE], 1) ** alpha
                _add(tree, actor, weights[actor])
                available += 1
    return members


@njit(cache=True, nogil=True, inline="always")
def _add(tree: Floats, actor: int, weight: float) -> None:
    """`tree` is a Fenwick tree over a power of two of weights, so its last entry is their sum."""
    index = actor + 1
    while index < len(tree):
        tree[index] += weight
        index += index & -index


@njit(cache=True, nogil=True, inline="always")
def _locate(tree: Floats, weight: float) -> int:
    actor, step = 0, (len(tree) - 1) // 2
    while step:
        below = tree[actor + step]
        passed = below <= weight
        weight -= below * passed
        actor += step * passed
        step //= 2
    return actor


@njit(cache=True, nogil=True)
def _doubled(tree: Floats) -> Floats:
    larger = np.zeros(2 * len(tree) - 1)
    for index in range(len(tree)):
        larger[index] = tree[index]
    larger[-1] = tree[-1]
    return larger


@njit(cache=True, nogil=True, inline="always")
def _extend_career(careers: Ints, seat: int, previous: int, tie: int, gain: int) -> None:
    """Link a seat to its actor's last one, with a jump that makes searches logarithmic.

    The jumps are those of Myers's applicative random-access stack (1983).
    """
    degree, depth, jump = gain, 1, seat
    if previous >= 0:
        degree += careers[previous, DEGREE]
        depth += careers[previous, DEPTH]
        near = careers[previous, JUMP]
        far = careers[near, JUMP]
        even = careers[previous, DEPTH] + careers[far, DEPTH] == 2 * careers[near, DEPTH]
        jump = far if even else previous
    careers[seat, TIE], careers[seat, DEGREE], careers[seat, DEPTH] = tie, degree, depth
    careers[seat, PREVIOUS], careers[seat, JUMP] = previous, jump


@njit(cache=True, nogil=True, inline="always")
def _collaborator(seat: int, link: int, careers: Ints, starts: Ints, members: Ints) -> int:
    """The actor at the other end of link number `link` of the career that ends at `seat`."""
    while careers[seat, PREVIOUS] >= 0 and careers[careers[seat, PREVIOUS], DEGREE] > link:
        jump = careers[seat, JUMP]
        seat = jump if careers[jump, DEGREE] > link else careers[seat, PREVIOUS]
    other = starts[careers[seat, TIE]] + careers[seat, DEGREE] - 1 - link
    return int(members[other + (other >= seat)])


@njit(cache=True, nogil=True)
def _free_collaborator(
    seat: int,
    careers: Ints,
    starts: Ints,
    members: Ints,
    seated_in: Ints,
    tie: int,
    stream: np.random.Generator,
) -> int:
    """A collaborator who is not yet in this tie, drawn per link; -1 if there is none."""
    degree = careers[seat, DEGREE]
    for _ in range(min(_TRIES, degree)):
        actor = _collaborator(seat, int(stream.random() * degree), careers, starts, members)
        if seated_in[actor] != tie:
            return actor
    chosen, free = -1, 0
    for link in range(degree):
        actor = _collaborator(seat, link, careers, starts, members)
        if seated_in[actor] != tie:
            free += 1
            if stream.random() * free < 1:
                chosen = actor
    return chosen
