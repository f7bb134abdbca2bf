"""The compiled growth of ties, which serves the sublinear, team assembly and Ramasco models.

For speed, indices are unsigned, and the first draws for each seat are made ahead.
"""

import math
from typing import NamedTuple

import numpy as np

from collabplex._core.arrays import Floats, Ints, Mask, Unsigned
from collabplex._core.kernels import kernel
from collabplex._core.seeds import random_words

NEVER = 2**31 - 1
# Draws of a collaborator that may hit someone already seated before all are listed.
_TRIES = 12
# Columns of each actor's state. The dead have NEVER as their last tie, so they are never free.
LAST_TIE, TIES, LINKS, CAREER = range(4)
# Columns of an entry in a career: the links up to and with this tie, and the tie's last seat.
LINKS_SO_FAR, LAST_SEAT = range(2)


class Rule(NamedTuple):
    """Who takes a seat that does not go to a newcomer."""

    alpha: float = 0.0
    """An actor's weight is max(k, 1)^alpha."""
    by_ties: bool = False
    """It is their number of ties instead."""
    p_triad: float = 0.0
    """The chance of taking, instead, a collaborator of the last existing actor seated."""
    newcomers_break_triads: bool = False
    sure_ties: int = NEVER
    tau: float = 0.0
    """After `sure_ties`, an actor outlives each further tie with probability exp(-1 / tau)."""


def fill_seats(starts: Ints, is_new: Mask, rule: Rule, stream: np.random.Generator) -> Ints:
    """The actor on each seat, numbered by arrival. A seat that none can take gets a newcomer."""
    seats = len(is_new)
    words = random_words(stream, seats, 1 + (rule.p_triad > 0))
    # numpy, unlike numba, asks for large memory pages; those never touched cost nothing.
    members, urn = np.empty(seats, np.int32), np.empty(seats + 1, np.uint32)
    state = np.empty((seats, 4), np.int32)
    careers = np.empty((4 * seats * (rule.p_triad > 0), 2), np.int32)
    _fill(starts, is_new, rule, words, stream, members, urn, state, careers)
    return members


@kernel
def _fill(
    starts: Ints,
    is_new: Mask,
    rule: Rule,
    words: Unsigned,
    stream: np.random.Generator,
    members: Ints,
    urn: Unsigned,
    state: Ints,
    careers: Ints,
) -> None:
    # Weights of 1, or of 1 for each tie, are drawn from an urn of tokens; others from a tree.
    from_urn, triad_below = rule.by_ties or rule.alpha == 0, round(rule.p_triad * 2**32)
    weights = np.empty(0 if from_urn else len(members))
    lifetimes = np.empty(len(members), np.int32)
    tree: Floats = np.zeros(2)
    actors = available = tokens = dead_tokens = entries = 0
    for tie in range(len(starts) - 1):
        first, end = np.uint64(starts[tie]), np.uint64(starts[tie + 1])
        gain = starts[tie + 1] - starts[tie] - 1
        while not from_urn and len(tree) - 2 < actors + gain:
            tree = _doubled(tree)
        if 6 * dead_tokens > tokens:
            tokens, dead_tokens = _drop_dead(urn, tokens, state), 0
        introducer = -1
        for seat in range(first, end):
            if not is_new[seat] and available:
                word, found = np.int64(words[seat, 0]), -1
                if triad_below and introducer >= 0 and words[seat, 1] < triad_below:
                    found = _free_collaborator(
                        introducer, word, state, careers, members, tie, stream
                    )
                    if found < 0:
                        word = _word(stream)
                while found < 0:
                    if from_urn:
                        found = urn[np.uint64(word * tokens >> 32)]
                    else:
                        found = min(_locate(tree, word / 2**32 * tree[-1]), actors - 1)
                    if state[np.uint64(found), LAST_TIE] >= tie:
                        word, found = _word(stream), -1
                actor, introducer = np.uint64(found), found
                available -= 1
                if not from_urn:
                    # Or a hub that is already seated would be drawn again and again.
                    _add(tree, actor, -weights[actor])
            else:
                actor = np.uint64(actors)
                actors += 1
                state[actor, TIES] = state[actor, LINKS] = 0
                lifetimes[actor] = rule.sure_ties
                if rule.tau:
                    further = -rule.tau * math.log((words[seat, 0] + 1) / 2**32)
                    lifetimes[actor] = min(rule.sure_ties + further, NEVER)
                if rule.newcomers_break_triads:
                    introducer = -1
            members[seat] = actor
            state[actor, LAST_TIE] = tie
        for seat in range(first, end):
            actor = np.uint64(members[seat])
            state[actor, LINKS] += gain
            if triad_below:
                entries = _extend_career(actor, starts[tie + 1] - 1, state, careers, entries)
            state[actor, TIES] += 1
            if state[actor, TIES] > lifetimes[actor]:
                state[actor, LAST_TIE] = NEVER
                dead_tokens += state[actor, TIES] - 1
                continue
            available += 1
            if from_urn:
                urn[np.uint64(tokens)] = actor
                tokens += rule.by_ties | (state[actor, TIES] == 1)
            else:
                weights[actor] = max(state[actor, LINKS], 1) ** rule.alpha
                _add(tree, actor, weights[actor])


@kernel
def _word(stream: np.random.Generator) -> np.int64:
    return np.int64(stream.random() * 2**32)


@kernel
def _drop_dead(urn: Unsigned, tokens: int, state: Ints) -> int:
    kept = 0
    for token in range(tokens):
        actor = urn[np.uint64(kept)] = urn[token]
        kept += state[actor, LAST_TIE] != NEVER
    return kept


@kernel
def _add(tree: Floats, actor: np.uint64, weight: float) -> None:
    """`tree` is a Fenwick tree over a power of two of weights, so its last entry is their sum."""
    index = np.int64(actor) + 1
    while index < len(tree):
        tree[np.uint64(index)] += weight
        index += index & -index


@kernel
def _locate(tree: Floats, weight: float) -> int:
    actor, step = 0, (len(tree) - 1) // 2
    while step:
        below = tree[np.uint64(actor + step)]
        passed = below <= weight
        weight -= below * passed
        actor += step * passed
        step >>= 1
    return actor


@kernel
def _doubled(tree: Floats) -> Floats:
    larger = np.zeros(2 * len(tree) - 1)
    for index in range(len(tree)):
        larger[index] = tree[index]
    larger[-1] = tree[-1]
    return larger


@kernel
def _extend_career(actor: np.uint64, last_seat: int, state: Ints, careers: Ints, used: int) -> int:
    """Add an entry, and give the number in use. At each power of two, a career moves to the end."""
    ties = state[actor, TIES]
    if ties & (ties - 1) == 0:
        for entry in range(ties):
            for column in range(2):
                old = np.uint64(state[actor, CAREER] + entry)
                careers[np.uint64(used + entry), column] = careers[old, column]
        state[actor, CAREER] = used
        used += max(2 * ties, 1)
    new = np.uint64(state[actor, CAREER] + ties)
    careers[new, LINKS_SO_FAR], careers[new, LAST_SEAT] = state[actor, LINKS], last_seat
    return used


@kernel
def _collaborator(actor: int, link: int, state: Ints, careers: Ints, members: Ints) -> int:
    """Who is at the other end of the actor's link with this number."""
    entry, left = np.int64(state[np.uint64(actor), CAREER]), state[np.uint64(actor), TIES]
    while left > 1:
        half = left >> 1
        entry += half * (careers[np.uint64(entry + half - 1), LINKS_SO_FAR] <= link)
        left -= half
    last = careers[np.uint64(entry), LAST_SEAT]
    other = members[np.uint64(last - careers[np.uint64(entry), LINKS_SO_FAR] + link)]
    # The tie's last member stands in for the actor's own seat.
    return int(members[np.uint64(last)] if other == actor else other)


@kernel
def _free_collaborator(
    introducer: int,
    word: np.int64,
    state: Ints,
    careers: Ints,
    members: Ints,
    tie: int,
    stream: np.random.Generator,
) -> int:
    """A collaborator who is not yet in this tie, drawn per link; -1 if there is none."""
    degree = state[np.uint64(introducer), LINKS]
    for _ in range(min(_TRIES, degree)):
        actor = _collaborator(introducer, word * degree >> 32, state, careers, members)
        if state[np.uint64(actor), LAST_TIE] < tie:
            return actor
        word = _word(stream)
    chosen, free = -1, 0
    for link in range(degree):
        actor = _collaborator(introducer, link, state, careers, members)
        if state[np.uint64(actor), LAST_TIE] < tie:
            free += 1
            if stream.random() * free < 1:
                chosen = actor
    return chosen
