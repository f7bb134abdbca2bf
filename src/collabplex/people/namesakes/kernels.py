"""The compiled steps that join seats into people, within each block of names.

A seat is one name on one team. Seats are sorted by name, and a cluster of seats is known by its
first. Each round weighs pairs of clusters by the clusters of the round before, so the blocks do
not depend on each other, nor on how many threads there are.

A user's first study waits for these to compile, so they neither sort lists nor assign one array
to another, which each take numba seconds.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from collabplex._core.arrays import Floats, Ints, Mask
from collabplex._core.kernels import inlined, kernel

Ints32 = NDArray[np.int32]

FEATURES = (
    *("most namesakes", "fewest namesakes", "surname", "given name", "company", "only initials"),
    *("middle names differ", "initial and name", "short and long name"),
    *("fewer teams", "more teams", "fewer teammates", "more teammates"),
    *("shared teammates", "rare shared names", "shared names", "cosine", "linked teammates"),
    *("gap", "span", "undated", "clusters of the name", "clusters of the block"),
    *("regrouping", "groups of a rare name"),
)
# These bound the work for each cluster, however common its name or large its teams.
MOST_WITNESSES = 16
_WINDOW = 16
_MOST_TEAMMATES = 32
_BEST_CANDIDATES = 8
_SMALL_BLOCK = 12
_MOST_NAMES_COMPARED = 300
# Doubtful seats would all go to the largest cluster, and inflate preferential attachment.
_AGAINST_SIZE = 0.3
_NO_FIT, _SAME, _MIDDLE, _INITIAL, _SHORT = -1, 0, 1, 2, 3


class Seats(NamedTuple):
    """The seats, with their names and teams."""

    name: Ints32
    team: Ints32
    certain: Ints32
    """The number of the person whom an id or the user gives, or -1."""
    twin: Ints32
    """The next seat of its block on the same team, in a circle, or -1."""
    block_start: Ints
    year: Floats
    """For each team; NaN if it is undated."""
    witness_start: Ints
    witnesses: Ints32
    """For each team, those of its seats that serve as evidence about the others."""
    words: Ints
    word_start: NDArray[np.uint64]
    word_bytes: Ints


class Teammates(NamedTuple):
    """For each cluster, the clusters that it has worked with, in order."""

    start: Ints
    number: Ints32
    clusters: Ints32


class Scorer(NamedTuple):
    """A network with one hidden layer, from `FEATURES` to the log odds of being one person."""

    low: Floats
    high: Floats
    hidden: Floats
    """A row for each feature, and a last one for the constant."""
    output: Floats


class Outcome(NamedTuple):
    """What a round finds for each cluster."""

    cluster: Ints32
    """Each seat's new cluster."""
    partner: Ints32
    """The cluster that it is most likely one person with, or -1."""
    odds: Floats
    joined: Mask


@inlined
def _fit(seats: Seats, one: int, other: int) -> int:
    """Tell how two names of a block differ, or that they cannot be one person's."""
    if one == other:
        return _SAME
    kind = _MIDDLE
    for place in range(seats.words.shape[1]):
        a, b = seats.words[one, place], seats.words[other, place]
        if a < 0 or b < 0:
            break
        if a == b:
            continue
        if seats.word_bytes[a] > seats.word_bytes[b]:
            a, b = b, a
        short = seats.word_start[a]
        mask = np.uint64(0xFF)
        while mask < short:
            mask = (mask << np.uint64(8)) | np.uint64(0xFF)
        if seats.word_bytes[a] == seats.word_bytes[b] or seats.word_start[b] & mask != short:
            return _NO_FIT
        if place == 0:
            kind = _INITIAL if seats.word_bytes[a] == 0 else _SHORT
    return kind


@inlined
def _has_like_name(seats: Seats, name: int, first: int, end: int) -> bool:
    """Tell whether another name of the block fits this one. In a huge block, one is taken to."""
    lowest, highest = seats.name[first], seats.name[end - 1]
    if highest - lowest > _MOST_NAMES_COMPARED:
        return True
    for other in range(lowest, highest + 1):  # noqa: SIM110 (numba has no generator expressions)
        if _fit(seats, name, other) > _SAME:
            return True
    return False


@inlined
def _root(parent: Ints32, seat: int) -> int:
    while parent[seat] != seat:
        parent[seat] = parent[parent[seat]]
        seat = parent[seat]
    return seat


@kernel
def _start_unions(seats: Seats, cluster: Ints32, first: int, end: int) -> Ints32:
    """Describe a block's clusters for `_may_join`, with seats counted from the block's start.

    The rows are: each seat's parent; each cluster's certain person; a circle through one seat for
    each of its names; and its first seat with a twin, with a circle through all those.
    """
    unions = np.full((5, end - first), -1, np.int32)
    parent, certain, next_name, first_twin, next_twin = (
        unions[0],
        unions[1],
        unions[2],
        unions[3],
        unions[4],
    )
    for seat in range(end - first):
        root = parent[seat] = cluster[first + seat] - first
        certain[root] = max(certain[root], seats.certain[first + seat])
        if seat == root:
            next_name[root] = root
        elif seats.name[first + seat] not in (
            seats.name[first + root],
            seats.name[first + next_name[root]],
        ):
            next_name[seat], next_name[root] = next_name[root], seat
        if seats.twin[first + seat] >= 0:
            if first_twin[root] < 0:
                first_twin[root] = next_twin[seat] = seat
            else:
                next_twin[seat], next_twin[first_twin[root]] = next_twin[first_twin[root]], seat
    return unions


@inlined
def _may_join(seats: Seats, unions: Ints32, first: int, a: int, b: int) -> bool:
    """Tell whether all of two clusters' names fit, and no id or common team keeps them apart."""
    if min(unions[1, a], unions[1, b]) >= 0:
        return bool(unions[1, a] == unions[1, b])
    one = a
    while True:
        other = b
        while True:
            if _fit(seats, seats.name[first + one], seats.name[first + other]) == _NO_FIT:
                return False
            other = unions[2, other]
            if other == b:
                break
        one = unions[2, one]
        if one == a:
            break
    if min(unions[3, a], unions[3, b]) < 0:
        return True
    # Both circles are walked in step, so that the shorter one sets the cost.
    one, other = unions[3, a], unions[3, b]
    while True:
        for seat, rival in ((one, b), (other, a)):
            twin = seats.twin[first + seat] - first
            while twin != seat:
                if _root(unions[0], twin) == rival:
                    return False
                twin = seats.twin[first + twin] - first
        one, other = unions[4, one], unions[4, other]
        if one == unions[3, a] or other == unions[3, b]:
            return True


@inlined
def _join(seats: Seats, unions: Ints32, first: int, a: int, b: int) -> None:
    a, b = min(a, b), max(a, b)
    unions[0, b] = a
    unions[1, a] = max(unions[1, a], unions[1, b])
    if unions[2, b] != b or seats.name[first + a] != seats.name[first + b]:
        unions[2, a], unions[2, b] = unions[2, b], unions[2, a]
    one, other = unions[3, a], unions[3, b]
    if min(one, other) >= 0:
        unions[4, one], unions[4, other] = unions[4, other], unions[4, one]
    unions[3, a] = max(one, other)


@kernel
def link_by_teammates(
    seats: Seats, is_rare: Mask, cluster: Ints32, first_block: int, end_block: int
) -> None:
    """Join the seats of a name that have a teammate's name in common, if either name is rare."""
    for block in range(first_block, end_block):
        first, end = seats.block_start[block], seats.block_start[block + 1]
        if end - first == 1:
            continue
        unions = _start_unions(seats, cluster, first, end)
        entries = np.empty((end - first) * MOST_WITNESSES, np.int64)
        run = first
        while run < end:
            name, run_end, filled = seats.name[run], run, 0
            while run_end < end and seats.name[run_end] == name:
                team = seats.team[run_end]
                for witness in seats.witnesses[
                    seats.witness_start[team] : seats.witness_start[team + 1]
                ]:
                    other = seats.name[witness]
                    if other != name and (is_rare[name] or is_rare[other]):
                        entries[filled] = (np.int64(other) << 32) | (run_end - first)
                        filled += 1
                run_end += 1
            entries[:filled].sort()
            for i in range(filled):
                for j in range(i - 1, max(i - _WINDOW, -1), -1):
                    if entries[i] >> 32 != entries[j] >> 32:
                        break
                    a = _root(unions[0], entries[i] & 0xFFFFFFFF)
                    b = _root(unions[0], entries[j] & 0xFFFFFFFF)
                    if a != b and _may_join(seats, unions, first, a, b):
                        _join(seats, unions, first, a, b)
                        a = b
                    if a == b:
                        break
            run = run_end
        for seat in range(first, end):
            cluster[seat] = first + _root(unions[0], seat - first)


@kernel
def find_teammates(
    seats: Seats, cluster: Ints32, found: Teammates, first_block: int, end_block: int
) -> None:
    """Fill in each cluster's teammates, for which `found.start` leaves room."""
    for block in range(first_block, end_block):
        first, end = seats.block_start[block], seats.block_start[block + 1]
        found.number[first:end] = 0
        for seat in range(first, end):
            root, team = cluster[seat], seats.team[seat]
            for witness in seats.witnesses[
                seats.witness_start[team] : seats.witness_start[team + 1]
            ]:
                if not first <= witness < end:
                    found.clusters[found.start[root] + found.number[root]] = cluster[witness]
                    found.number[root] += 1
        for root in range(first, end):
            if found.number[root] > 1:
                own = found.clusters[found.start[root] : found.start[root] + found.number[root]]
                own.sort()
                kept = 1
                for i in range(1, len(own)):
                    if own[i] != own[kept - 1]:
                        own[kept] = own[i]
                        kept += 1
                found.number[root] = kept


@inlined
def _weigh_teammates(
    seats: Seats,
    teammates: Teammates,
    commonness: Floats,
    entries: Ints,
    first: int,
    own: int,
    evidence: Floats,
    touched: Ints32,
) -> int:
    """Add up what a cluster shares with the block's others, list those, and count them.

    `entries` pairs each teammate with a cluster of the block, in order. The columns of `evidence`
    are shared teammates, rare shared names, shared names, and teammates who worked together.
    """
    found, start, count = 0, teammates.start[first + own], teammates.number[first + own]
    for index in range(count):
        mate = teammates.clusters[start + index]
        name = seats.name[mate]
        rarity = 1 / (1 + 3 * np.exp(commonness[name, 0]))
        place = int(np.searchsorted(entries, (np.int64(mate) << 32) | own))
        for step in (-1, 1):
            for i in range(place + step, place + step * (_WINDOW + 1), step):
                if not 0 <= i < len(entries) or seats.name[entries[i] >> 32] != name:
                    break
                other = entries[i] & 0xFFFFFFFF
                if evidence[other, 4] == 0:
                    touched[found], found = other, found + 1
                evidence[other, 0] += entries[i] >> 32 == mate
                # A name counts once, however many clusters it has.
                if evidence[other, 4] != name + 2:
                    evidence[other, 1] += rarity
                    evidence[other, 2] += 1
                    evidence[other, 4] = name + 2
        if index % (1 + count // _MOST_TEAMMATES):
            continue
        further = teammates.number[mate]
        for step in range(0, further, 1 + further // _MOST_TEAMMATES):
            second = teammates.clusters[teammates.start[mate] + step]
            place = int(np.searchsorted(entries, np.int64(second) << 32))
            for i in range(place, min(place + _WINDOW, len(entries))):
                if entries[i] >> 32 != second:
                    break
                other = entries[i] & 0xFFFFFFFF
                if evidence[other, 4] == 0:
                    touched[found], found = other, found + 1
                    evidence[other, 4] = 1
                evidence[other, 3] += 4 / np.sqrt(further * max(teammates.number[second], 1) + 15)
    return found


@kernel
def _describe(seats: Seats, cluster: Ints32, commonness: Floats, first: int, end: int) -> Floats:
    """Give each cluster its teams, first and last year, rarest name, and that name's clusters."""
    about = np.zeros((end - first, 5))
    for seat in range(first, end):
        own, year, name = (
            about[cluster[seat] - first],
            seats.year[seats.team[seat]],
            seats.name[seat],
        )
        if own[0] == 0:
            own[1], own[2], own[3] = year, year, name
        own[0] += 1
        own[1], own[2] = np.fmin(own[1], year), np.fmax(own[2], year)
        if commonness[name, 0] < commonness[int(own[3]), 0]:
            own[3] = name
    lowest = seats.name[first]
    clusters = np.zeros(seats.name[end - 1] + 1 - lowest)
    for own in about:
        if own[0]:
            clusters[int(own[3]) - lowest] += 1
    for own in about:
        if own[0]:
            own[4] = clusters[int(own[3]) - lowest]
    return about


@inlined
def _set_features(
    features: Floats,
    seats: Seats,
    commonness: Floats,
    a: Floats,
    b: Floats,
    teammates: tuple[int, int],
    shared: Floats,
) -> None:
    """Fill in the features of two clusters, up to those of the block and the data set."""
    rare, common = int(a[3]), int(b[3])
    kind = _fit(seats, rare, common)
    if commonness[rare, 0] > commonness[common, 0]:
        rare, common = common, rare
    features[0], features[1] = commonness[common, 0], commonness[rare, 0]
    for column in range(1, 4):
        features[1 + column] = commonness[rare, column]
    features[5] = seats.word_bytes[seats.words[rare, 0]] == 0
    features[6], features[7], features[8] = kind == _MIDDLE, kind == _INITIAL, kind == _SHORT
    features[9], features[10] = np.log(min(a[0], b[0])), np.log(max(a[0], b[0]))
    features[11], features[12] = np.log1p(min(teammates)), np.log1p(max(teammates))
    features[13], features[14] = np.log1p(shared[0]), np.log1p(3 * shared[1])
    features[15] = np.log1p(shared[2])
    features[16] = shared[2] / np.sqrt(max(teammates[0] * teammates[1], 1))
    features[17] = np.log1p(4 * shared[3])
    is_undated = np.isnan(a[1] + b[1])
    features[18] = 0 if is_undated else np.log1p(max(a[1] - b[2], b[1] - a[2], 0))
    features[19] = 0 if is_undated else np.log1p(max(a[2], b[2]) - min(a[1], b[1]))
    features[20] = is_undated
    features[21] = np.log(max(a[4], b[4]))


@inlined
def _log_odds(scorer: Scorer, features: Floats, hidden: Floats) -> float:
    for unit in range(len(hidden)):
        hidden[unit] = scorer.hidden[-1, unit]
    for i in range(len(features)):
        # Beyond what it was fitted on, the network is held at the nearest known value.
        value = min(max(features[i], scorer.low[i]), scorer.high[i])
        for unit in range(len(hidden)):
            hidden[unit] += value * scorer.hidden[i, unit]
    odds: float = scorer.output[-1]
    for unit in range(len(hidden)):
        odds += max(hidden[unit], 0) * scorer.output[unit]
    return odds


@kernel
def join_likely(
    seats: Seats,
    cluster: Ints32,
    teammates: Teammates,
    commonness: Floats,
    habits: Floats,
    scorer: Scorer,
    bar: float,
    outcome: Outcome,
    examples: Floats,
    first_block: int,
    end_block: int,
) -> int:
    """Join each cluster to its likeliest partner, if the log odds are above the bar.

    As many pairs as `examples` has rows are written to it, with their features, and counted.
    """
    features, hidden = np.zeros(len(FEATURES)), np.zeros(scorer.hidden.shape[1])
    features[-2], features[-1] = habits
    written, merits = 0, np.empty(_BEST_CANDIDATES)
    for block in range(first_block, end_block):
        first, end = seats.block_start[block], seats.block_start[block + 1]
        if max(cluster[first:end]) == first:
            continue
        about = _describe(seats, cluster, commonness, first, end)
        roots = np.flatnonzero(about[:, 0])
        features[22] = np.log(len(roots))
        entries = np.empty(teammates.number[first:end].sum(), np.int64)
        filled = 0
        for root in roots:
            start = teammates.start[first + root]
            for mate in teammates.clusters[start : start + teammates.number[first + root]]:
                entries[filled], filled = (np.int64(mate) << 32) | root, filled + 1
        entries.sort()
        # In a large block, a cluster is also weighed against its name's largest and its neighbours.
        by_size = roots[np.argsort(-about[roots, 0], kind="mergesort")]
        by_name = by_size[np.argsort(about[by_size, 3], kind="mergesort")]
        unions = _start_unions(seats, cluster, first, end)
        evidence, touched = np.zeros((end - first, 5)), np.empty(len(roots), np.int32)
        weighed = np.full(end - first, -1, np.int32)
        candidates = np.empty(_BEST_CANDIDATES + _SMALL_BLOCK, np.int64)
        largest = 0
        for place, a in enumerate(by_name):
            if about[a, 3] != about[by_name[largest], 3]:
                largest = place
            if about[a, 4] == 1 and not _has_like_name(seats, int(about[a, 3]), first, end):
                continue
            found = _weigh_teammates(
                seats, teammates, commonness, entries, first, a, evidence, touched
            )
            count = _choose(seats, about, evidence, touched[:found], a, candidates, merits)
            for b in roots if len(roots) <= _SMALL_BLOCK else by_size[:3]:
                candidates[count], count = b, count + 1
            if len(roots) > _SMALL_BLOCK:
                for near in (largest, largest + 1, largest + 2, place - 1, place + 1):
                    candidates[count], count = by_name[near % len(roots)], count + 1
            weighed[a] = a
            for b in candidates[:count]:
                if weighed[b] == a or not _may_join(seats, unions, first, a, b):
                    continue
                weighed[b] = a
                counts = teammates.number[first + a], teammates.number[first + b]
                _set_features(features, seats, commonness, about[a], about[b], counts, evidence[b])
                odds = _log_odds(scorer, features, hidden) + _AGAINST_SIZE * (1 - features[10])
                if odds > outcome.odds[first + a]:
                    outcome.odds[first + a], outcome.partner[first + a] = odds, first + b
                if written < len(examples):
                    examples[written, 0], examples[written, 1] = first + a, first + b
                    for column, feature in enumerate(features):
                        examples[written, 2 + column] = feature
                    written += 1
            for b in touched[:found]:
                evidence[b] = 0

        for a in roots[np.argsort(-outcome.odds[first + roots], kind="mergesort")]:
            if outcome.odds[first + a] <= bar:
                break
            one, other = _root(unions[0], a), _root(unions[0], outcome.partner[first + a] - first)
            if one != other and _may_join(seats, unions, first, one, other):
                _join(seats, unions, first, one, other)
                outcome.joined[first + a] = True
        for seat in range(first, end):
            outcome.cluster[seat] = first + _root(unions[0], seat - first)
    return written


@inlined
def _choose(
    seats: Seats,
    about: Floats,
    evidence: Floats,
    touched: Ints32,
    own: int,
    chosen: Ints,
    merits: Floats,
) -> int:
    """List the few clusters with a fitting name that share most with this one, and count them."""
    count, merits[:] = 0, 0
    for other in touched:
        if other == own or _fit(seats, int(about[own, 3]), int(about[other, 3])) == _NO_FIT:
            continue
        merit = (
            evidence[other, 0]
            + evidence[other, 1]
            + 0.3 * (evidence[other, 2] + evidence[other, 3])
        )
        place = count if count < _BEST_CANDIDATES else int(np.argmin(merits))
        if merit > merits[place]:
            merits[place], chosen[place], count = merit, other, max(count, place + 1)
    return count
