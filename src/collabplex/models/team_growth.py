"""The compiled growth of ties, which serves the sublinear, team assembly and Ramasco models."""

import numpy as np
from numba import njit

from collabplex.arrays import Floats, Ints, Mask

# Draws of a collaborator that may hit someone already seated before all are listed.
_TRIES = 12
# Columns of the record that each seat keeps of its actor's career.
TIE, DEGREE, DEPTH, PREVIOUS, JUMP = range(5)
# Columns of each actor's state. The dead count as seated in every tie to come.
LAST_TIE, LAST_SEAT, TIES, LINKS = range(4)
DEAD = 2**31 - 1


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
    careers = np.empty((seats if p_triad else 0, 5), np.int32)
    state = np.empty((seats, 4), np.int32)
    # Weights of 1, or of 1 for each tie, are drawn from an urn of tokens; others from a tree.
    from_urn = by_ties or alpha == 0
    urn, tokens = np.empty(seats if from_urn else 0, np.int32), 0
    weights = np.zeros(0 if from_urn else seats)
    tree: Floats = np.zeros(2)
    actors, available = 0, 0
    for tie in range(len(starts) - 1):
        size = starts[tie + 1] - starts[tie]
        while not from_urn and len(tree) - 1 < actors + size:
            tree = _doubled(tree)
        introducer = -1
        for seat in range(starts[tie], starts[tie + 1]):
            actor = -1
            if not is_new[seat] and available:
                if introducer >= 0 and p_triad > 0 and stream.random() < p_triad:
                    actor = _free_collaborator(
                        introducer, state, careers, starts, members, tie, stream
                    )
                while actor < 0:
                    if from_urn:
                        token = int(stream.random() * tokens)
                        actor = urn[token]
                        if state[actor, LAST_TIE] == DEAD:
                            tokens -= 1
                            urn[token] = urn[tokens]
                    else:
                        actor = min(_locate(tree, stream.random() * tree[-1]), actors - 1)
                    if state[actor, LAST_TIE] >= tie:
                        actor = -1
                if not from_urn:
                    # Or a hub that is already seated would be drawn again and again.
                    _add(tree, actor, -weights[actor])
                available -= 1
                introducer = actor
            else:
                actor = actors
                actors += 1
                state[actor, LAST_SEAT], state[actor, TIES], state[actor, LINKS] = -1, 0, 0
                if newcomers_break_triads:
                    introducer = -1
            members[seat] = actor
            state[actor, LAST_TIE] = tie
        for seat in range(starts[tie], starts[tie + 1]):
            actor = members[seat]
            state[actor, TIES] += 1
            state[actor, LINKS] += size - 1
            if p_triad:
                _extend_career(careers, seat, state[actor, LAST_SEAT], tie, size - 1)
                state[actor, LAST_SEAT] = seat
            if state[actor, TIES] > sure_ties and stream.random() >= survival:
                state[actor, LAST_TIE] = DEAD
                continue
            available += 1
            if from_urn:
                urn[tokens] = actor
                tokens += by_ties or state[actor, TIES] == 1
            else:
                weights[actor] = max(state[actor, LINKS], 1) ** alpha
                _add(tree, actor, weights[actor])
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


@njit(cache=True, nogil=True, inline="always")
def _free_collaborator(
    introducer: int,
    state: Ints,
    careers: Ints,
    starts: Ints,
    members: Ints,
    tie: int,
    stream: np.random.Generator,
) -> int:
    """A collaborator who is not yet in this tie, drawn per link; -1 if there is none."""
    seat, degree = state[introducer, LAST_SEAT], state[introducer, LINKS]
    for _ in range(min(_TRIES, degree)):
        actor = _collaborator(seat, int(stream.random() * degree), careers, starts, members)
        if state[actor, LAST_TIE] < tie:
            return actor
    chosen, free = -1, 0
    for link in range(degree):
        actor = _collaborator(seat, link, careers, starts, members)
        if state[actor, LAST_TIE] < tie:
            free += 1
            if stream.random() * free < 1:
                chosen = actor
    return chosen
