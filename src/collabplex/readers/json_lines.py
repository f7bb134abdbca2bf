"""Files with one JSON record on each line."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec

from collabplex.errors import CollabplexError
from collabplex.readers.batches import Batch
from collabplex.readers.files import Source
from collabplex.readers.formats import check_format

Record = TypeVar("Record")


def named_blocks(files: Iterable[Source], expected: str) -> Iterator[tuple[str, bytes]]:
    """Each file's name with each of its blocks of lines."""
    for file in files:
        check_format(file, expected)
        for block in file.blocks():
            yield str(file), block


def decode_lines(block: bytes, decoder: msgspec.json.Decoder[Record], batch: Batch) -> list[Record]:
    """The sound records of a block. The others are noted in `batch`."""
    batch.lines = block.count(b"\n")
    try:
        return decoder.decode_lines(block)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    records = []
    for number, line in enumerate(block.split(b"\n"), 1):
        try:
            if line.strip():
                records.append(decoder.decode(line))
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            if number > batch.lines and "truncated" in str(error):
                raise CollabplexError(f"{batch.file} is cut short in its last record.") from None
            batch.damage(number, error)
    return records
