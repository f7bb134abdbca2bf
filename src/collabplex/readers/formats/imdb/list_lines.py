"""Cutting up the lines of IMDb's plain-text lists, in compiled loops."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from collabplex._core.arrays import Ints
from collabplex._core.kernels import kernel
from collabplex.errors import CollabplexError
from collabplex.readers.files import Source

Bytes = NDArray[np.uint8]

_UNDERLINE = rb"[ \t\r]*\n=+[ \t\r]*\n"
_CAST_START = rb" LIST" + _UNDERLINE + rb"\s*Name\t+Titles\s*-+\t+-+[ \t\r]*\n"
_STARTS = {
    "actors.list": rb"THE ACTORS" + _CAST_START,
    "actresses.list": rb"THE ACTRESSES" + _CAST_START,
    "genres.list": rb"8: THE GENRES LIST" + _UNDERLINE,
    "movies.list": rb"MOVIES LIST" + _UNDERLINE,
}
_END = b"-" * 60
TAB, NEWLINE, RETURN, SPACE, OPEN_BRACKET, OPEN_SQUARE = b"\t\n\r (["


class Lines(NamedTuple):
    """Where the parts of each line that is not blank lie: `head TABs value  (notes)  [role]`."""

    text: Bytes
    start: Ints
    head_end: Ints
    """Equal to `start` on a line that continues the one above."""
    value_start: Ints
    value_end: Ints
    notes_end: Ints

    def texts(self, start: Ints, end: Ints) -> pa.Array:
        """Give the text between each start and end."""
        offsets, data = _gather_as_utf8(self.text, start, end)
        return pa.StringArray.from_buffers(len(start), pa.py_buffer(offsets), pa.py_buffer(data))


def data_blocks(source: Source, name: str) -> Iterator[bytes]:
    """Read the blocks of lines between a list's heading and its footer."""
    blocks = source.blocks()
    first = next(blocks, b"")
    marker = re.search(rb"(?m)^" + _STARTS[name], first)
    if not marker:
        raise CollabplexError(f"{source} is not IMDb's {name}: it lacks that list's heading.")
    ended, block = False, b""
    # Read on after the end, so that a compressed file's checksum is tested.
    for block in itertools.chain([first[marker.end() :]], blocks):
        if not ended:
            end = 0 if block.startswith(_END) else block.find(b"\n" + _END)
            ended = end >= 0
            yield block[:end] if ended else block
    # The genres have no footer, so only a broken last line gives them away.
    last_line = block.rpartition(b"\n")[2].strip()
    if not ended and (name != "genres.list" or (last_line and b"\t" not in last_line)):
        raise CollabplexError(f"{source} is cut short: the list does not reach its end.")


def cut_lines(block: bytes) -> Lines:
    """Find the parts of each line in a block."""
    text = np.frombuffer(block, np.uint8)
    return Lines(text, *_cut(text, block.count(b"\n") + 1))


@kernel
def _cut(text: Bytes, most_lines: int) -> Ints:
    """Give the five positions that `Lines` holds, for each line that is not blank."""
    places = np.empty((5, most_lines), np.int32)
    count, start = 0, 0
    while start < len(text):
        line_end = start
        while line_end < len(text) and text[line_end] != NEWLINE:
            line_end += 1
        end = line_end
        while end > start and text[end - 1] in (RETURN, SPACE, TAB):
            end -= 1
        if end > start:
            head_end = start
            while head_end < end and text[head_end] != TAB:
                head_end += 1
            value_start = head_end
            while value_start < end and text[value_start] == TAB:
                value_start += 1
            value_end = value_start
            while value_end < end and not (
                text[value_end] == SPACE and text[value_end + 1] == SPACE
            ):
                value_end += 1
            notes_end = value_end
            if value_end + 2 < end and text[value_end + 2] == OPEN_BRACKET:
                while notes_end < end and text[notes_end] != OPEN_SQUARE:
                    notes_end += 1
            for part, place in enumerate((start, head_end, value_start, value_end, notes_end)):
                places[part, count] = place
            count += 1
        start = line_end + 1
    return places[:, :count].copy()


@kernel
def _gather_as_utf8(text: Bytes, starts: Ints, ends: Ints) -> tuple[Ints, Bytes]:
    """Convert pieces of ISO-8859-1 text to the offsets and UTF-8 bytes of an Arrow array."""
    offsets = np.zeros(len(starts) + 1, np.int32)
    data = np.empty(2 * (ends - starts).sum(), np.uint8)
    size = 0
    for piece in range(len(starts)):
        for byte in text[starts[piece] : ends[piece]]:
            if byte < 0x80:
                data[size] = byte
                size += 1
            else:
                data[size], data[size + 1] = 0xC0 | byte >> 6, 0x80 | byte & 0x3F
                size += 2
        offsets[piece + 1] = size
    return offsets, data[:size].copy()
