"""Delimited text, with any usual separator, as columns of text."""

import csv
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

import pyarrow as pa

from collabplex.errors import CollabplexError
from collabplex.readers.damage import Damage
from collabplex.readers.files import MAX_RECORD_BYTES, Source
from collabplex.readers.headers import (
    HEADER_WITHIN_ROWS,
    Chooser,
    find_header,
)


def read_delimited(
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
    reading, header_row, positions = find_header(readings, choose, str(source))
    separator, header = separators[reading], readings[reading][header_row]

    def read(quoting: bool) -> pa.Table:
        damage = Damage(str(source), Counter())
        with source.text(encoding) as text:
            lines = itertools.islice(source.lines(text), header_row + 1, None)
            rows = _numbered_rows(lines, header_row + 2, separator, quoting, len(header))
            table = collect_rows(rows, header, positions, damage)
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


def collect_rows(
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
