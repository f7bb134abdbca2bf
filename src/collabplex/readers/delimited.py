"""Delimited text, with any usual separator, as columns of text."""

import csv
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex.errors import CollabplexError
from collabplex.readers.damage import Damage
from collabplex.readers.files import MAX_RECORD_BYTES, Source
from collabplex.readers.headers import (
    HEADER_WITHIN_ROWS,
    Chooser,
    find_header,
)
from collabplex.readers.rows import Rows, collect_rows

_LINES_AT_ONCE = 10_000


def read_delimited(
    source: Source, choose: Chooser, counts: Counter[str], encoding: str
) -> pa.Table:
    """As `read_cells`, with the separator that gives the header."""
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
            blocks = _blocks_of_rows(lines, header_row + 2, separator, quoting, len(header))
            table = collect_rows(blocks, header, positions, damage)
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


def _csv_rows(lines: Iterable[str], separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _blocks_of_rows(
    lines: Iterator[str], first: int, separator: str, quoting: bool, width: int
) -> Iterator[Rows]:
    """Rows with the lines that they start on. Only a line with a quote needs more than a split."""
    while block := list(itertools.islice(lines, _LINES_AT_ONCE)):
        marked = [place for place, line in enumerate(block) if '"' in line] if quoting else []
        is_plain = np.ones(len(block), np.bool_)
        starts, quoted = [], []
        for start, end, row in _quoted_rows(block, lines, marked, first, separator, width):
            is_plain[start:end] = False
            starts.append(start)
            quoted.append(row)
        plain = pa.array(itertools.compress(block, is_plain.tolist()), pa.string())
        cells = pc.split_pattern(pc.ascii_rtrim(plain, "\r\n"), separator)
        cells = pa.ListArray.from_arrays(cells.offsets, pc.ascii_ltrim(cells.values, " "))
        places = np.append(np.flatnonzero(is_plain), np.array(starts, np.int64))
        order = np.argsort(places, kind="stable")
        rows = pa.concat_arrays([cells, pa.array(quoted, cells.type)])
        yield Rows(first + places[order], rows.take(order) if quoted else rows)
        first += len(block)


def _quoted_rows(
    block: list[str], more: Iterator[str], marked: list[int], first: int, separator: str, width: int
) -> Iterator[tuple[int, int, list[str]]]:
    """The lines and cells of the rows that start on `marked` lines. The last may extend `block`.

    A quote left open must not swallow other rows.
    """
    end = 0

    def following() -> Iterator[str]:
        nonlocal end
        while True:
            if end == len(block):
                block.extend(itertools.islice(more, 1))
            if end == len(block):
                return
            end += 1
            yield block[end - 1]

    rows = _csv_rows(following(), separator, strict=True)
    for start in marked:
        if start < end:
            continue
        end = start
        try:
            row = next(rows)
            if end - start > 1 < width and all(
                line.count(separator) == width - 1 for line in block[start:end]
            ):
                raise csv.Error("whole rows lie inside quotes")
        except csv.Error as error:
            closed = "expected after" in str(error) and end - start == 1
            if not closed or separator == "\t":
                raise csv.Error(
                    f"line {first + start}: a quote opens here and is not closed, or the file is "
                    f"cut short ({error})."
                ) from None
            # Text after a closing quote, such as a space, does no harm to other cells.
            row = next(_csv_rows(block[start:end], separator, strict=False))
        yield start, end, row
