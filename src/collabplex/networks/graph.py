"""Simple undirected graphs, as symmetric sparse matrices whose rows are in any order."""

import itertools
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from collabplex._core.arrays import Ints
from collabplex._core.incidence import Incidence, from_rows, row_counts
from collabplex._core.kernels import inlined, kernel
from collabplex._core.parallel import map_in_threads
from collabplex.errors import CollabplexError

Graph: TypeAlias = "csr_array[np.bool_, tuple[int, int]]"
# Each person's teams and each team's members: for both, where the lists start, and the lists.
_BothWays: TypeAlias = tuple[Ints, Ints, Ints, Ints]

MAX_LINKS = 250_000_000


def from_links(nodes: int, sources: Ints, targets: Ints) -> Graph:
    """Build the graph with these links. Repeats and self-loops are dropped."""
    distinct = sources != targets
    sources, targets = sources[distinct].astype(np.int32), targets[distinct].astype(np.int32)
    ends = (np.concatenate([sources, targets]), np.concatenate([targets, sources]))
    return csr_array((np.ones(len(ends[0]), np.bool_), ends), shape=(nodes, nodes))


def degrees(graph: Graph) -> Ints:
    """Count each node's neighbours."""
    return row_counts(graph)


def links(graph: Graph) -> Ints:
    """List each link once, as a row (i, j) with i < j, sorted by i and then by j."""
    # The columns of a symmetric matrix are its rows, and transposing sorts them.
    targets = graph.tocsc().indices
    sources = np.repeat(np.arange(graph.shape[0], dtype=np.int32), degrees(graph))
    upper = sources < targets
    return np.column_stack([sources[upper], targets[upper]])


def project(memberships: Incidence, threads: int = 1) -> Graph:
    """Link every two people (columns) who share a team (row).

    The links are counted before they are listed, so that too many are refused before they fill
    the memory.
    """
    people = memberships.shape[1]
    by_person = memberships.tocsc()
    incidence = (by_person.indptr, by_person.indices, memberships.indptr, memberships.indices)
    # Each thread takes one block of consecutive people.
    blocks = list(itertools.pairwise(people * thread // threads for thread in range(threads + 1)))

    def count(block: tuple[int, int]) -> Ints:
        return _collaborators(incidence, *block, 2 * MAX_LINKS, np.empty(0, np.int32))

    starts = np.cumsum(np.concatenate([[0], *map_in_threads(count, blocks, threads)]))
    if starts[-1] > 2 * MAX_LINKS:
        raise CollabplexError(
            f"These teams make more than {MAX_LINKS:,} links, which is the limit. "
            "Set max_team_size, or choose fewer teams."
        )
    neighbours = np.empty(starts[-1], np.int32)

    def fill(block: tuple[int, int]) -> None:
        _collaborators(incidence, *block, 2 * MAX_LINKS, neighbours[starts[block[0]] :])

    list(map_in_threads(fill, blocks, threads))
    return from_rows(starts, neighbours, people)


@kernel
def _collaborators(incidence: _BothWays, first: int, end: int, limit: int, out: Ints) -> Ints:
    """Count the collaborators of the people from `first` up to `end`, or stop past `limit` in all.

    Unless `out` is empty, the collaborators are also written into it, one person's after another's.
    """
    last_met_by = np.full(len(incidence[0]) - 1, -1, np.int32)
    counts, total = np.zeros(end - first, np.int64), 0
    for person in range(first, end):
        counts[person - first] = _meet(incidence, person, last_met_by, out, total)
        total += counts[person - first]
        if total > limit:
            break
    return counts


@inlined
def _meet(incidence: _BothWays, person: int, last_met_by: Ints, out: Ints, start: int) -> int:
    team_starts, teams, member_starts, members = incidence
    last_met_by[person], count = person, 0
    for team in teams[team_starts[person] : team_starts[person + 1]]:
        for member in members[member_starts[team] : member_starts[team + 1]]:
            is_new = last_met_by[np.uint32(member)] != person
            last_met_by[np.uint32(member)] = person
            if len(out) and is_new:
                out[start + count] = member
            count += is_new
    return count
