"""Reading teams from a pandas table in memory."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from collabplex.errors import CollabplexError
from collabplex.readers.cells import float_as_text
from collabplex.readers.formats.table import TableDataset
from collabplex.readers.formats.table.columns import wanted_headers
from collabplex.readers.formats.table.teams import records_from_cells, refuse_unsplit_labels
from collabplex.readers.headers import find_header, header_key
from collabplex.readers.lists import TEXT_LISTS, Items
from collabplex.records import Records
from collabplex.settings.fields import date_as_text, is_collection


def read_frame(table: pd.DataFrame, dataset: TableDataset) -> Records:
    """Read a pandas table as `format: table` reads a file.

    Named levels of the index count as columns, unless a column has the same name. Columns that
    have no role are never converted, so they can be of any type.
    """
    columns = [column for _, column in table.items()]
    headers = {header_key(str(name)) for name in table.columns}
    for level, name in enumerate(table.index.names):
        if name is not None and header_key(str(name)) not in headers:
            columns.append(table.index.get_level_values(level).to_series())
    names = [str(column.name) for column in columns]
    header = find_header([[names]], partial(wanted_headers, dataset.columns), "The table")

    cells, has_names = {}, "member_names" in header.positions
    for role, position in header.positions.items():
        try:
            cells[role] = _convert(columns[position], role, dataset, has_names)
        except CollabplexError as error:
            raise CollabplexError(f"The table, column {names[position]!r}: {error}") from None
    cells["row"] = pa.array(np.arange(1, len(table) + 1))
    return records_from_cells(pa.table(cells), dataset, Counter(), "The table")


def _convert(
    column: "pd.Series[Any]", role: str, dataset: TableDataset, has_names: bool
) -> pa.Array:
    """Convert a column to text, or to lists of text if any of its cells is a list."""
    if isinstance(column.dtype, pd.StringDtype):
        return pa.array(column.fillna(""), pa.string())
    values = list(column.array)
    if role == "date":
        values = [date_as_text(cell) if isinstance(cell, pd.Period) else cell for cell in values]
    is_paired = has_names and role in ("members", "member_names")
    if is_paired and any(isinstance(cell, set | frozenset) for cell in values):
        raise CollabplexError("a set has no order, so ids and names cannot be matched. Use lists.")
    cells = [_texts(cell) if is_collection(cell) else _text(cell) for cell in values]
    if role in ("team", "date") or not any(isinstance(cell, list) for cell in cells):
        return pa.array(map(str, cells), pa.string())

    # Text that stands among lists is split just as a column of text is.
    is_labels = role.startswith("labels")
    separator = dataset.separator_of_labels if is_labels else dataset.list_separator
    text_rows = [row for row, cell in enumerate(cells) if cell and isinstance(cell, str)]
    texts = pa.array([cells[row] for row in text_rows], pa.string())
    items = Items.split(texts, separator, prose=not is_labels)
    lists = [cell if isinstance(cell, list) else [] for cell in cells]
    for row, text in zip(items.rows, items.texts.to_pylist(), strict=True):
        lists[text_rows[row]].append(text)
    converted = pa.array(lists, TEXT_LISTS)
    if is_labels and text_rows and not items.separator and not dataset.label_separator:
        refuse_unsplit_labels(Items.split(converted, None))
    return converted


def _texts(cell: Any) -> list[str]:
    """Convert the items of a list, tuple, array or set. Those of a set are sorted."""
    texts = [_text(item) for item in cell]
    return sorted(texts) if isinstance(cell, set | frozenset) else texts


def _text(value: Any) -> str:
    """Write a single value as text, with all its digits. A missing value is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict) or is_collection(value):
        raise CollabplexError(f"{value!r:.60} is neither a single value nor a list of them.")
    if pd.isna(value):
        return ""
    if isinstance(value, float | np.floating):
        return float_as_text(value)
    return value.decode() if isinstance(value, bytes) else str(value)
