"""Simple undirected graphs, as symmetric sparse matrices whose rows are in any order."""

import functools
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from collabplex._core.arrays import Ints
from collabplex._core.incidence import Incidence, from_rows, row_counts
from collabplex._core.kernels import kernel
from collabplex._core.parallel import map_in_threads
from collabplex.errors import CollabplexError

Graph: TypeAlias = "csr_array[np.bool_, tuple[int, int]]"

MAX_LINKS = 250_000_000
_AHEAD = 64


def from_links(nodes: int, sources: Ints, targets: Ints) -> Graph:
    """The graph with these links; repeats and self-loops are dropped."""
    distinct = sources != targets
    sources, targets = sources[distinct].astype(np.int32), targets[distinct].astype(np.int32)
    ends = (np.concatenate([sources, targets]), np.concatenate([targets, sources]))
    return csr_array((np.ones(len(ends[0]), np.bool_), ends), shape=(nodes, nodes))


def degrees(graph: Graph) -> Ints:
    """Each node's number of neighbours."""
    return row_counts(graph)


def links(graph: Graph) -> Ints:
    """Each link once, as a row (i, j) with i < j, in the order of both."""
    # The columns of a symmetric matrix are its rows, and transposing sorts them.
    targets = graph.tocsc().indices
    sources = np.repeat(np.arange(graph.shape[0], dtype=np.int32), degrees(graph))
    upper = sources < targets
    return np.column_stack([sources[upper], targets[upper]])


def project(memberships: Incidence, threads: int = 1) -> Graph:
    """Link every two people (columns) who share a team (row)."""
    people = memberships.shape[1]
    by_person = memberships.tocsc()
    incidence = (by_person.indptr, by_person.indices, memberships.indptr, memberships.indices)
    starts = np.zeros(people + 1, np.int64)

    def visit_all(neighbours: Ints) -> None:
        visit = functools.partial(_visit_collaborators, *incidence, starts, neighbours, threads)
        list(map_in_threads(visit, range(threads), threads))

    visit_all(np.empty(0, np.int32))
    if np.cumsum(starts, out=starts)[-1] > 2 * MAX_LINKS:
        raise CollabplexError(
            f"These teams make more than {MAX_LINKS:,} links, which is the limit. "
            "Set max_team_size, or choose fewer teams."
        )
    neighbours = np.empty(starts[-1], np.int32)
    if len(neighbours):
        visit_all(neighbours)
    return from_rows(starts, neighbours, people)


@kernel
def _visit_collaborators(
    team_starts: Ints,
    teams: Ints,
    member_starts: Ints,
    members: Ints,
    starts: Ints,
    neighbours: Ints,
    shares: int,
    share: int,
) -> None:
    """Fill one share of the rows; or, given no `neighbours`, put their lengths into `starts`."""
    people = len(team_starts) - 1
    last_met_by, row = np.full(people, -1, np.int32), np.empty(people, np.uint32)
    total = np.int64(0)
    for person in range(people * share // shares, people * (share + 1) // shares):
        if person % _AHEAD == 0:
            # Fetching the next people's teams all at once overlaps the waits for memory.
            for team in teams[team_starts[person] : team_starts[min(person + _AHEAD, people)]]:
                row[0] += members[member_starts[team]] + members[member_starts[team + 1] - 1]
        last_met_by[person], count = person, np.uint64(0)
        for team in teams[team_starts[person] : team_starts[person + 1]]:
            for seat in range(np.uint64(member_starts[team]), np.uint64(member_starts[team + 1])):
                row[count] = other = np.uint32(members[seat])
                count += np.uint64(last_met_by[other] != person)
                last_met_by[other] = person
        if len(neighbours):
            for place in range(count):
                neighbours[np.uint64(starts[person]) + place] = row[place]
        else:
            starts[person + 1] = count
            total += np.int64(count)
            if total > 2 * MAX_LINKS:
                break
