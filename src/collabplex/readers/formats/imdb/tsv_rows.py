"""The rows of IMDb's tab-separated files: as published, or as pandas or R writes them back."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from collabplex._core.parallel import map_in_threads
from collabplex.errors import CollabplexError, quoted
from collabplex.readers.damage import Damage
from collabplex.readers.files import Source
from collabplex.readers.headers import HEADER_WITHIN_ROWS, MissingColumn, find_header

Result = TypeVar("Result")

_AROUND = ' "'


def scan(
    source: Source,
    columns: list[str],
    work: Callable[[pa.Table], Result],
    threads: int,
    damage: Damage,
) -> Iterator[Result]:
    """`work` on the sound rows of each block of the file."""
    blocks = source.blocks()
    header, first = _split_header(source, next(blocks, b""), columns)
    parse = functools.partial(_parse, source, header, columns)

    def parse_and_work(block: bytes) -> tuple[Result, int, list[str]]:
        rows, damaged = parse(block)
        return work(rows), len(rows), damaged

    records = 0
    for result, sound, damaged in map_in_threads(
        parse_and_work, itertools.chain([first or b"\n"], blocks), threads
    ):
        for text in damaged:
            damage.note(repr(text[:60]), f"not {len(header)} fields that start with an id")
        records += sound + len(damaged)
        yield result
    damage.check(records)


def is_among(words: pa.ChunkedArray, wanted: Iterable[str]) -> pa.ChunkedArray:
    """Whether each of a column's few distinct words is wanted, in any letter case."""
    keys = {word.lower() for word in wanted}
    written = [word for word in words.unique().to_pylist() if word.strip(_AROUND).lower() in keys]
    return pc.is_in(words, pa.array(written, pa.string()))


def bare(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without the quotes that R puts around every cell."""
    return pc.ascii_trim(cells, _AROUND)


def _split_header(source: Source, block: bytes, columns: list[str]) -> tuple[list[str], bytes]:
    """The header, with `columns` spelt as given, and the rest of the block."""
    lines = re.split(rb"\r\n?|\n", block, maxsplit=HEADER_WITHIN_ROWS)
    cells = [line.decode("utf-8", "replace").split("\t") for line in lines[:HEADER_WITHIN_ROWS]]
    rows = [[cell.strip(_AROUND) for cell in row] for row in cells]
    try:
        _, number, positions = find_header([rows], lambda _: {c: c for c in columns}, str(source))
    except MissingColumn:
        raise CollabplexError(
            f"{source} needs the columns {quoted(columns)} with tabs between them, but starts "
            f"with {quoted(rows[0])}."
        ) from None
    named = {position: column for column, position in positions.items()}
    header = [named.get(position, str(position)) for position in range(len(rows[number]))]
    return header, b"\n".join(lines[number + 1 :])


def _parse(
    source: Source, header: list[str], columns: list[str], block: bytes
) -> tuple[pa.Table, list[str]]:
    damaged: list[str] = []

    def set_aside(row: csv.InvalidRow) -> str:
        if row.text.strip():
            damaged.append(row.text)
        return "skip"

    if not block.isascii():
        # One broken byte in a title must not cost the file; in an id, it costs its row.
        block = block.decode("utf-8", "replace").encode()
    try:
        rows = csv.read_csv(
            pa.BufferReader(block),
            csv.ReadOptions(column_names=header, use_threads=False, block_size=len(block) + 1),
            csv.ParseOptions(delimiter="\t", quote_char=False, invalid_row_handler=set_aside),
            csv.ConvertOptions(
                include_columns=columns, column_types=dict.fromkeys(columns, pa.string())
            ),
        )
    except pa.ArrowInvalid as error:
        raise CollabplexError(f"{source} is not text with tabs ({error}).") from None
    if damaged and not block.endswith(b"\n") and block.endswith(damaged[-1].encode()):
        raise CollabplexError(f"{source} is cut short in its last row.")
    ids = [column for column in columns if column in ("tconst", "nconst")]
    if all(pc.all(_is_id(rows[column])).as_py() for column in ids):
        return rows, damaged
    for column in ids:
        rows = rows.set_column(columns.index(column), column, bare(rows[column]))
    sound = functools.reduce(pc.and_, (_is_id(rows[column]) for column in ids))
    others = ("\t".join(row.values()) for row in rows.filter(pc.invert(sound)).to_pylist())
    return rows.filter(sound), damaged + [text for text in others if text.strip()]


def _is_id(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    digits = pc.binary_slice(cells.cast(pa.binary()), 2, 20).cast(pa.string(), safe=False)
    return pc.and_(pc.ascii_is_decimal(digits), pc.less(pc.binary_length(digits), 18))
