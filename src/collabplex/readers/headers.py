"""Finding a table's header, below any title and in any letter case."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeAlias

from collabplex.errors import CollabplexError, nearest, quoted

HEADER_WITHIN_ROWS = 100
Chooser: TypeAlias = Callable[[Sequence[str]], dict[str, str]]
"""Given a row that may be the header, the header that is wanted for each output column."""


class MissingColumn(CollabplexError):
    """No row holds all the headers that are wanted."""


def header_key(header: str) -> str:
    """What is left of a header when case, spacing, underscores and hyphens do not count."""
    return " ".join(header.replace("_", " ").replace("-", " ").casefold().split()).strip("\ufeff ")


def find_header(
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
