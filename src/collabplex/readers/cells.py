"""Columns of text from delimited files, Parquet and workbooks, as people really save them."""

import csv
import io
import itertools
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import TypeAlias

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import python_calamine

from collabplex.errors import CollabplexError, nearest, quoted
from collabplex.readers.files import MAX_RECORD_BYTES, Source, check_archive
from collabplex.readers.records import Damage

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
PARQUET = (".parquet", ".pq")
TABLE_ENDINGS = (".csv", ".tsv", ".tab", *PARQUET, *WORKBOOKS)

HEADER_WITHIN_ROWS = 100

Chooser: TypeAlias = Callable[[Sequence[str]], dict[str, str]]
"""Given a row that may be the header, the header that is wanted for each output column."""


class MissingColumn(CollabplexError):
    """No row holds all the headers that are wanted."""


def header_key(header: str) -> str:
    """What is left of a header when case, spacing, underscores and hyphens do not count."""
    return " ".join(header.replace("_", " ").replace("-", " ").casefold().split()).strip("\ufeff ")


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
    return _read_delimited(source, choose, counts, encoding)


def choose_cells(table: pa.Table, choose: Chooser, name: str) -> pa.Table:
    """As `read_cells`, for a table in memory."""
    _, positions = _find_header([[table.column_names]], choose, name)[1:]
    columns = {role: _as_text(table.column(position)) for role, position in positions.items()}
    return pa.table({**columns, "row": pa.array(range(1, len(table) + 1), pa.int64())})


def _find_header(
    readings: Sequence[Sequence[Sequence[str]]], choose: Chooser, name: str
) -> tuple[int, int, dict[str, int]]:
    """Which reading of the first rows has the header, on which row, and each column's position.

    The row with most cells wins, so a title that repeats a header is passed over.
    """
    candidates = []
    for reading, rows in enumerate(readings):
        widths = Counter(len(row) for row in rows if len(row) > 1)
        for number, row in enumerate(rows):
            keys = list(map(header_key, row))
            missing = [cell for cell in choose(row).values() if header_key(cell) not in keys]
            # Failing that, the error shows the first row of the most regular reading.
            merit = widths[len(row)] * all(keys[:2]) if missing else sum(map(bool, keys))
            candidates.append((len(missing), -merit, number, reading, missing))
    if not any(any(row) for rows in readings for row in rows):
        raise MissingColumn(f"{name} is empty.")
    _, _, number, reading, missing = min(candidates)
    header = [cell.strip() for cell in readings[reading][number]]
    if missing:
        hint = "".join(f" Did you mean {near!r}?" for near in nearest(missing[0], header))
        raise MissingColumn(
            f"{name} has no column {missing[0]!r}.{hint} Its columns are "
            f"{quoted(filter(None, header))}; name them under `columns`."
        )
    positions = {}
    for role, wanted in choose(header).items():
        matches = [i for i, cell in enumerate(header) if cell == wanted] or [
            i for i, cell in enumerate(header) if header_key(cell) == header_key(wanted)
        ]
        if len(matches) > 1:
            raise CollabplexError(f"{name} has two columns called {wanted!r}. Rename one.")
        positions[role] = matches[0]
    return reading, number, positions


def _read_delimited(
    source: Source, choose: Chooser, counts: Counter[str], encoding: str
) -> pa.Table:
    csv.field_size_limit(MAX_RECORD_BYTES)
    with source.text(encoding) as text:
        head = list(itertools.islice(source.lines(text), HEADER_WITHIN_ROWS))
    if head and "\0" in head[0]:
        raise CollabplexError(
            f"{source} is not {encoding} text. Set `encoding: utf-16` if it is that, and give "
            "a Parquet file or a workbook its usual ending."
        )
    # The first stands for no separator at all: a table of one column.
    separators = "\x1f\t,;|"
    readings: list[list[list[str]]] = [
        [next(_csv_rows([line], separator, strict=False), []) for line in head]
        for separator in separators
    ]
    reading, header_row, positions = _find_header(readings, choose, str(source))
    separator, header = separators[reading], readings[reading][header_row]

    def read(quoting: bool) -> pa.Table:
        damage = Damage(str(source), Counter())
        with source.text(encoding) as text:
            lines = itertools.islice(source.lines(text), header_row + 1, None)
            rows = _numbered_rows(lines, header_row + 2, separator, quoting, len(header))
            table = _collect(rows, header, positions, damage)
        damage.check(len(table) + damage.damaged)
        counts.update(damage.counts)
        return table

    try:
        return read(quoting=True)
    except csv.Error as error:
        if separator in "\t\x1f":
            # Tab-separated files come both with CSV's quoting and with none.
            return read(quoting=False)
        raise CollabplexError(f"{source}, {error}") from None


def _csv_rows(
    lines: Iterable[str], separator: str, strict: bool, quoting: bool = True
) -> Iterator[list[str]]:
    return csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )


def _numbered_rows(
    lines: Iterable[str], first: int, separator: str, quoting: bool, width: int
) -> Iterator[tuple[int, list[str]]]:
    """Rows with the lines that they start on. A quote left open must not swallow other rows."""
    pending: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            pending.append(line)
            yield line

    rows = _csv_rows(remembered(), separator, strict=True, quoting=quoting)
    while True:
        try:
            row = next(rows)
            if len(pending) > 1 < width and all(
                line.count(separator) == width - 1 for line in pending
            ):
                raise csv.Error("whole rows lie inside quotes")
        except StopIteration:
            return
        except csv.Error as error:
            closed = "expected after" in str(error) and len(pending) == 1
            if not closed or separator == "\t":
                raise csv.Error(
                    f"line {first}: a quote opens here and is not closed, or the file is cut "
                    f"short ({error})."
                ) from None
            # Text after a closing quote, such as a space, does no harm to other cells.
            row = next(_csv_rows(pending, separator, strict=False))
        yield first, row
        first += len(pending)
        pending.clear()


def _collect(
    rows: Iterable[tuple[int, list[str]]],
    header: Sequence[str],
    positions: dict[str, int],
    damage: Damage,
) -> pa.Table:
    width = len(header)
    pick = itemgetter(*positions.values(), -1)
    schema = pa.schema({**dict.fromkeys(positions, pa.string()), "row": pa.int64()})

    def usable() -> Iterator[tuple[object, ...]]:
        for number, row in rows:
            if len(row) > width and "".join(row[width:]).strip():
                damage.note(
                    f"row {number}",
                    f"{len(row)} cells under a header of {width}; a cell that holds the "
                    "separator needs quotes",
                )
            elif row != header and "".join(row).strip():
                yield pick([*row, *[""] * (width - len(row)), number])

    picked = usable()
    batches = []
    while batch := list(itertools.islice(picked, 50_000)):
        batches.append(pa.record_batch(list(zip(*batch, strict=True)), schema=schema))
    return pa.Table.from_batches(batches, schema)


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
            _, start, positions = _find_header([rows[:HEADER_WITHIN_ROWS]], choose, str(source))
        except MissingColumn as error:
            errors.append((-len(rows), str(error)))
            continue
        numbered = enumerate(rows[start + 1 :], start + 2)
        tables[name] = _collect(numbered, rows[start], positions, Damage(str(source), counts))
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
        positions = _find_header([[names]], choose, str(source))[2]
        table = file.read(list(dict.fromkeys(names[i] for i in positions.values())))
        table.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise CollabplexError(f"{source} is cut short, or is no Parquet file ({error})") from None
    return choose_cells(table, choose, str(source))


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = column.type
    try:
        if pa.types.is_list(kind) or pa.types.is_large_list(kind):
            return column.cast(pa.list_(pa.string()))
        if pa.types.is_floating(kind):
            # Whole numbers become floats in pandas as soon as one is missing.
            cells = [_cell_text(cell) if cell == cell else "" for cell in column.to_numpy()]
            return pa.chunked_array([cells], pa.string())
        return pc.fill_null(column.cast(pa.string()), "")
    except pa.ArrowException:
        raise CollabplexError(f"A column of type {kind} holds neither text nor lists.") from None
