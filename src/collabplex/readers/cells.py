"""Columns of text from a table of any kind: Parquet, a workbook, or delimited text."""

import io
import zipfile
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import python_calamine

from collabplex.errors import CollabplexError, quoted
from collabplex.readers.damage import Damage
from collabplex.readers.delimited import read_delimited
from collabplex.readers.files import Source, check_archive
from collabplex.readers.folders import PARQUET, WORKBOOKS
from collabplex.readers.headers import HEADER_WITHIN_ROWS, Chooser, MissingColumn, find_header
from collabplex.readers.rows import Rows, collect_rows

_TEXTS = pa.list_(pa.string())


def read_cells(
    source: Source,
    choose: Chooser,
    counts: Counter[str],
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> pa.Table:
    """The chosen columns, and `row` with each row's number in the file.

    Cells are text, or lists of text where Parquet has lists. Blank rows are left out.
    """
    if source.name.endswith(PARQUET):
        return _read_parquet(source, choose)
    if source.name.endswith(WORKBOOKS):
        return _read_workbook(source, choose, counts, sheet)
    return read_delimited(source, choose, counts, encoding)


def choose_cells(table: pa.Table, choose: Chooser, name: str) -> pa.Table:
    """As `read_cells`, for a table in memory."""
    _, positions = find_header([[table.column_names]], choose, name)[1:]
    columns = {role: _as_text(table.column(position)) for role, position in positions.items()}
    return pa.table({**columns, "row": pa.array(range(1, len(table) + 1), pa.int64())})


def _read_workbook(
    source: Source, choose: Chooser, counts: Counter[str], sheet: str | None
) -> pa.Table:
    try:
        content = io.BytesIO(source.read())
        if zipfile.is_zipfile(content):
            check_archive(source, zipfile.ZipFile(content))
        content.seek(0)
        book = python_calamine.CalamineWorkbook.from_filelike(content)
        names = [name for name in book.sheet_names if not sheet or name.lower() == sheet.lower()]
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
            for name in names
        }
    except (python_calamine.CalamineError, zipfile.BadZipFile) as error:
        raise CollabplexError(f"{source} is cut short, or is no workbook ({error}).") from None
    if not sheets:
        raise CollabplexError(f"{source} has no sheet {sheet!r}, only {quoted(book.sheet_names)}.")

    tables, errors = {}, []
    for name, cells in sheets.items():
        rows = [[_cell_text(cell) for cell in row] for row in cells]
        try:
            _, start, positions = find_header([rows[:HEADER_WITHIN_ROWS]], choose, str(source))
        except MissingColumn as error:
            errors.append((-len(rows), str(error)))
            continue
        below = Rows(np.arange(start + 2, len(rows) + 1), pa.array(rows[start + 1 :], _TEXTS))
        tables[name] = collect_rows([below], rows[start], positions, Damage(str(source), counts))
    if not tables:
        raise MissingColumn(min(errors)[1])
    if len(tables) > 1:
        raise CollabplexError(f"{source} has these columns in {quoted(tables)}. Set `sheet`.")
    return tables.popitem()[1]


def _cell_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _read_parquet(source: Source, choose: Chooser) -> pa.Table:
    try:
        on_disk = not source.member and source.path.name.lower() == source.name
        file = pq.ParquetFile(source.path if on_disk else pa.BufferReader(source.read()))
        names = file.schema_arrow.names
        positions = find_header([[names]], choose, str(source))[2]
        table = file.read(list(dict.fromkeys(names[i] for i in positions.values())))
        table.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise CollabplexError(f"{source} is cut short, or is no Parquet file ({error})") from None
    return choose_cells(table, choose, str(source))


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = column.type
    try:
        if pa.types.is_list(kind) or pa.types.is_large_list(kind):
            return column.cast(_TEXTS)
        if pa.types.is_floating(kind):
            # Whole numbers become floats in pandas as soon as one is missing.
            cells = [_cell_text(cell) if cell == cell else "" for cell in column.to_numpy()]
            return pa.chunked_array([cells], pa.string())
        return pc.fill_null(column.cast(pa.string()), "")
    except pa.ArrowException:
        raise CollabplexError(f"A column of type {kind} holds neither text nor lists.") from None
