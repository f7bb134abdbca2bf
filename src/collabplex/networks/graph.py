"""Simple undirected graphs, as symmetric sparse matrices with sorted rows."""

from typing import TypeAlias

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from collabplex.arrays import Ints
from collabplex.errors import CollabplexError
from collabplex.incidence import Incidence, from_rows, row_counts

Graph: TypeAlias = "csr_array[np.bool_, tuple[int, int]]"

MAX_LINKS = 250_000_000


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
    """Each link once, as a row (i, j) with i < j."""
    sources = np.repeat(np.arange(graph.shape[0], dtype=np.int32), degrees(graph))
    upper = sources < graph.indices
    return np.column_stack([sources[upper], graph.indices[upper]])


def project(memberships: Incidence) -> Graph:
    """Link every two people (columns) who share a team (row)."""
    people = memberships.shape[1]
    by_person = memberships.tocsc()
    incidence = (by_person.indptr, by_person.indices, memberships.indptr, memberships.indices)
    starts = _count_collaborators(*incidence, 2 * MAX_LINKS)
    if starts[-1] > 2 * MAX_LINKS:
        raise CollabplexError(
            f"These teams make more than {MAX_LINKS:,} links, which is the limit. "
            "Set max_team_size, or choose fewer teams."
        )
    neighbours = _list_collaborators(*incidence, starts)
    return from_rows(starts, neighbours, people)


@njit(cache=True, nogil=True)
def _count_collaborators(
    team_starts: Ints, teams: Ints, member_starts: Ints, members: Ints, most: int
) -> Ints:
    people = len(team_starts) - 1
    starts = np.zeros(people + 1, np.int64)
    last_met_by = np.full(people, -1, np.int32)
    total = 0
    for person in range(people):
        last_met_by[person] = person
        for team in teams[team_starts[person] : team_starts[person + 1]]:
            for other in members[member_starts[team] : member_starts[team + 1]]:
                total += last_met_by[other] != person
                last_met_by[other] = person
        starts[person + 1] = total
        if total > most:
            break
    starts[-1] = total
    return starts


@njit(cache=True, nogil=True)
def _list_collaborators(
    team_starts: Ints, teams: Ints, member_starts: Ints, members: Ints, starts: Ints
) -> Ints:
    people = len(team_starts) - 1
    neighbours = np.empty(starts[-1], np.int32)
    next_free = starts[:-1].copy()
    last_met_by = np.full(people, -1, np.int32)
    for person in range(people):
        last_met_by[person] = person
        for team in teams[team_starts[person] : team_starts[person + 1]]:
            for other in members[member_starts[team] : member_starts[team + 1]]:
                if last_met_by[other] != person:
                    last_met_by[other] = person
                    # Writing into the other's row leaves every row sorted.
                    neighbours[next_free[other]] = person
                    next_free[other] += 1
    return neighbours
