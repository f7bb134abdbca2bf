"""Sparse matrices of who, or which label, belongs to which team."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from collabplex._core.arrays import Ints

Incidence: TypeAlias = "csr_array[np.bool_, tuple[int, int]]"
"""A row for each team, and a column for each person or label."""


def incidence(teams: Ints, columns: Ints, shape: tuple[int, int]) -> Incidence:
    """Build the matrix with these entries. An entry that is given twice counts once."""
    cells = (teams.astype(np.int32), columns.astype(np.int32))
    return csr_array((np.ones(len(teams), np.bool_), cells), shape=shape)


def from_rows(starts: Ints, columns: Ints, width: int | None = None) -> Incidence:
    """Build the matrix whose row i has the entries `columns[starts[i] : starts[i + 1]]`.

    By default it is just wide enough for them.
    """
    shape = (len(starts) - 1, int(columns.max(initial=-1)) + 1 if width is None else width)
    parts = (
        np.ones(len(columns), np.bool_),
        np.asarray(columns, np.int32),
        np.asarray(starts, np.int32),
    )
    return csr_array(parts, shape=shape)


def row_counts(matrix: Incidence) -> Ints:
    """Count the entries in each row."""
    return np.diff(matrix.indptr).astype(np.int64)


def column_counts(matrix: Incidence) -> Ints:
    """Count the entries in each column."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def count_people(memberships: Incidence) -> int:
    """Count the people who are in at least one of these teams."""
    return int(np.count_nonzero(column_counts(memberships)))
