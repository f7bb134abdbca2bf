"""The rows of IMDb's tab-separated files: as published, or as pandas or R writes them back."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.parallel import map_in_threads
from collabplex.errors import CollabplexError, quoted
from collabplex.readers.damage import Damage, cut_short
from collabplex.readers.delimited import Layout, parse_block, split_line
from collabplex.readers.files import Source
from collabplex.readers.headers import HEADER_WITHIN_ROWS, MissingColumn, find_header

Result = TypeVar("Result")


def scan(
    source: Source,
    columns: list[str],
    work: Callable[[pa.Table], Result],
    threads: int,
    damage: Damage,
) -> Iterator[Result]:
    """Apply `work` to these columns of each block of the file, without its damaged rows."""
    blocks = source.blocks()
    layout, first_block = _split_header(source, next(blocks, b""), columns)

    def parse_and_work(block: bytes) -> tuple[Result, int, list[str]]:
        rows, damaged = _sound_rows(source, block, layout, columns)
        return work(rows), len(rows), damaged

    records = 0
    all_blocks = itertools.chain([first_block], blocks)
    for result, sound, damaged in map_in_threads(parse_and_work, all_blocks, threads):
        for text in damaged:
            damage.note(repr(text[:60]), f"not {layout.width} fields that start with an id")
        records += sound + len(damaged)
        yield result
    damage.check(records)


def is_among(words: pa.ChunkedArray, wanted: Iterable[str]) -> pa.ChunkedArray:
    """Tell for each cell whether it is a wanted word, in any letter case and with any quotes."""
    distinct = words.unique()
    keys = pa.array([word.lower() for word in wanted])
    return pc.is_in(words, distinct.filter(pc.is_in(pc.utf8_lower(unquoted(distinct)), keys)))


def unquoted(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Remove the quotes that R puts around every cell."""
    return pc.ascii_trim(cells, ' "')


def _split_header(source: Source, block: bytes, columns: list[str]) -> tuple[Layout, bytes]:
    """Give the layout that the header in a file's first block shows, and the lines below it."""
    lines = block.splitlines(keepends=True)
    rows = [split_line(line.decode(errors="replace"), "\t") for line in lines[:HEADER_WITHIN_ROWS]]
    try:
        header = find_header([rows], lambda _: {name: name for name in columns}, str(source))
    except MissingColumn:
        raise CollabplexError(
            f"{source} needs the columns {quoted(columns)} with tabs between them, but starts "
            f"with {quoted(rows[0] if rows else [''])}."
        ) from None
    # IMDb quotes nothing, and some titles start with a quote that is never closed.
    layout = Layout("\t", len(header.cells), list(header.positions.values()), quoting=False)
    return layout, b"".join(lines[header.row + 1 :])


def _sound_rows(
    source: Source, block: bytes, layout: Layout, columns: list[str]
) -> tuple[pa.Table, list[str]]:
    """Give the rows that have all their fields and valid ids, and the text of the other rows."""
    if not block.isascii():
        # One broken byte in a title must not cost the file; in an id, it costs its row.
        block = block.decode(errors="replace").encode()
    parsed, _ = parse_block(block, layout)
    rows, is_whole = pa.table(parsed.columns, columns), parsed.widths == layout.width
    if len(rows) and not is_whole[-1] and not block.endswith((b"\n", b"\r")):
        raise cut_short(str(source))
    ids = [name for name in columns if name in ("tconst", "nconst")]
    if is_whole.all() and all(pc.all(_is_id(rows[name])).as_py() for name in ids):
        return rows, []
    for name in ids:
        rows = rows.set_column(columns.index(name), name, unquoted(rows[name]))
    sound = is_whole & np.array(functools.reduce(pc.and_, (_is_id(rows[name]) for name in ids)))
    texts = ("\t".join(row.values()) for row in rows.filter(~sound).to_pylist())
    others = zip(texts, is_whole[~sound], strict=True)
    return rows.filter(sound), [text for text, whole in others if text.strip() or not whole]


def _is_id(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Tell for each cell whether two letters are followed by a number that fits into 64 bits."""
    digits = pc.binary_slice(cells.cast(pa.binary()), 2, 20).cast(pa.string(), safe=False)
    return pc.and_(pc.ascii_is_decimal(digits), pc.less(pc.binary_length(digits), 18))
