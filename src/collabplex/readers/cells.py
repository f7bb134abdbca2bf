"""Reading chosen columns as text from any table: delimited text, a workbook or Parquet."""

import functools
import io
import itertools
import math
import zipfile
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import python_calamine

from collabplex.errors import CollabplexError, quoted
from collabplex.readers import delimited
from collabplex.readers.damage import Damage
from collabplex.readers.files import Source, check_archive
from collabplex.readers.folders import PARQUET, WORKBOOKS
from collabplex.readers.headers import (
    HEADER_WITHIN_ROWS,
    Chooser,
    Header,
    MissingColumn,
    find_header,
)
from collabplex.readers.lists import TEXT_LISTS

# The first does not occur in text, and so stands for a table of one column.
_SEPARATORS = "\x1f\t,;|"


def read_cells(
    source: Source,
    choose: Chooser,
    counts: Counter[str],
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> pa.Table:
    """Read a column for each role that `choose` gives, and add the rows' numbers as `row`.

    Cells are text, or lists of text where Parquet has lists. Blank rows and repeated headers are
    left out. So are rows with too many cells, which are added to `counts`.
    """
    if source.name.endswith(PARQUET):
        return _read_parquet(source, choose)
    if source.name.endswith(WORKBOOKS):
        return _read_workbook(source, choose, sheet)
    return _read_text(source, choose, counts, encoding)


def _read_text(source: Source, choose: Chooser, counts: Counter[str], encoding: str) -> pa.Table:
    """Read delimited text, with the separator at which the header is found."""
    head = list(itertools.islice(source.lines(encoding), HEADER_WITHIN_ROWS))
    if head and "\0" in head[0]:
        raise CollabplexError(
            f"{source} is not {encoding} text. Set `encoding: utf-16` if it is that, and give "
            "a Parquet file or a workbook its usual ending."
        )
    readings = [[delimited.split_line(line, mark) for line in head] for mark in _SEPARATORS]
    header = find_header(readings, choose, str(source))
    separator, width = _SEPARATORS[header.reading], len(header.cells)

    def read(quoting: bool) -> pa.Table:
        damage = Damage(str(source), Counter())
        lines = itertools.islice(source.lines(encoding), header.row + 1, None)
        layout = delimited.Layout(separator, width, range(width), quoting)
        blocks = delimited.parse_lines(lines, layout, str(source), header.row + 2)
        table = _chosen_cells(blocks, header, damage)
        damage.check(len(table) + damage.damaged)
        counts.update(damage.counts)
        return table

    try:
        return read(quoting=True)
    except delimited.UnclosedQuote:
        if separator not in "\t\x1f":
            raise
        # Tab-separated files come both with CSV's quoting and with none.
        return read(quoting=False)


def _chosen_cells(blocks: Iterable[delimited.Rows], header: Header, damage: Damage) -> pa.Table:
    """Keep the chosen columns of the rows that are not blank, too long or a repeated header."""
    schema = pa.schema({**dict.fromkeys(header.positions, pa.string()), "row": pa.int64()})
    tables = [schema.empty_table()]
    for columns, numbers, widths in blocks:
        too_long = widths > len(header.cells)
        for number, width in zip(numbers[too_long], widths[too_long], strict=True):
            damage.note(
                f"row {number}",
                f"{width} cells under a header of {len(header.cells)}; a cell that holds the "
                "separator needs quotes",
            )
        texts = [pc.utf8_trim_whitespace(column) for column in columns]
        is_blank = functools.reduce(pc.and_, (pc.equal(column, "") for column in texts))
        is_header = functools.reduce(pc.and_, map(pc.equal, texts, header.cells))
        usable = ~(too_long | np.array(pc.or_(is_blank, is_header)))
        chosen = [columns[position] for position in header.positions.values()]
        tables.append(pa.table([*chosen, numbers], schema=schema).filter(usable))
    return pa.concat_tables(tables)


def _read_workbook(source: Source, choose: Chooser, sheet: str | None) -> pa.Table:
    """Read the named sheet, or else the only one that has the columns."""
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
            header = find_header([rows[:HEADER_WITHIN_ROWS]], choose, str(source))
        except MissingColumn as error:
            errors.append((-len(rows), str(error)))
            continue
        width, below = len(header.cells), enumerate(rows[header.row + 1 :], header.row + 2)
        block = delimited.collect_rows(below, width, range(width))
        tables[name] = _chosen_cells([block], header, Damage(str(source), Counter()))
    if not tables:
        # The longest sheet is most likely the one that was meant.
        raise MissingColumn(min(errors)[1])
    if len(tables) > 1:
        raise CollabplexError(f"{source} has these columns in {quoted(tables)}. Set `sheet`.")
    return tables.popitem()[1]


def _read_parquet(source: Source, choose: Chooser) -> pa.Table:
    try:
        on_disk = not source.member and source.path.name.lower() == source.name
        file = pq.ParquetFile(source.path if on_disk else pa.BufferReader(source.read()))
        names = file.schema_arrow.names
        positions = find_header([[names]], choose, str(source)).positions
        table = file.read(list(dict.fromkeys(names[i] for i in positions.values())))
        table.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise CollabplexError(f"{source} is cut short, or is no Parquet file ({error})") from None
    columns = {role: _as_text(table[names[position]]) for role, position in positions.items()}
    return pa.table({**columns, "row": np.arange(1, len(table) + 1)})


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = column.type
    try:
        if pa.types.is_list(kind) or pa.types.is_large_list(kind):
            return column.cast(TEXT_LISTS)
        if pa.types.is_floating(kind):
            numbers, places = np.unique(column.to_numpy(), return_inverse=True)
            return pa.chunked_array([list(map(float_as_text, numbers))], pa.string()).take(places)
        return pc.fill_null(column.cast(pa.string()), "")
    except pa.ArrowException:
        raise CollabplexError(f"A column of type {kind} holds neither text nor lists.") from None


def float_as_text(value: float | np.floating[Any]) -> str:
    """Write a whole number without its point, and NaN as nothing.

    pandas turns whole numbers into floats as soon as one of them is missing.
    """
    if not value.is_integer():
        return "" if math.isnan(value) else str(value)
    if abs(np.spacing(value)) > 1:
        raise CollabplexError(
            f"{value} is a float too large to hold every digit, so different ids may have "
            'become equal. Load the column as text, with dtype="str".'
        )
    return str(int(value))


def _cell_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
