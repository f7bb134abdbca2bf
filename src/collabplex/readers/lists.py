"""Splitting cells that hold lists of people or labels."""

import ast
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints
from collabplex.errors import CollabplexError

TEXT_LISTS = pa.list_(pa.string())
_BLANKS = " \t\r\n\u00a0\u200b\ufeff\u3000"


def trimmed(texts: pa.Array) -> pa.Array:
    """Remove the blanks around each text."""
    return pc.utf8_trim(texts, _BLANKS)


def item_at(lists: pa.Array, index: int) -> pa.Array:
    """Take the text at `index` from each list. It is empty where a list is too short."""
    starts = lists.offsets.to_numpy()
    places = pa.array(starts[:-1] + index, mask=np.diff(starts) <= index)
    return pc.fill_null(lists.values.take(places), "")


@dataclass(frozen=True)
class Items:
    """The items of a column's lists, empty ones included, and the row that each came from."""

    rows: Ints
    texts: pa.Array
    separator: str | None

    @classmethod
    def split(cls, cells: pa.Array, separator: str | None, prose: bool = False) -> Self:
        """Split at `separator`, or else at `|` or `;`, whichever the cells hold.

        In `prose`, a list by commas may join its last item by "and".
        """
        lists = cells if pa.types.is_list(cells.type) else _literal_lists(cells)
        if lists is not None:
            separator = "list"
        elif separator != "none":
            separator = separator or _usual_separator(cells)
            if separator and separator.strip() == ",":
                lists = (
                    pc.split_pattern_regex(cells, r",? and |,? & |,")
                    if prose
                    else pc.split_pattern(cells, ",")
                )
            elif separator and _count(cells, separator):
                lists = pc.split_pattern(cells, separator)
        if lists is None:
            return cls(np.arange(len(cells)), trimmed(cells), None)
        texts = trimmed(pc.fill_null(pc.list_flatten(lists), ""))
        return cls(pc.list_parent_indices(lists).to_numpy(), texts, separator)

    def beside(self, other: Self, rows: int) -> pa.Array:
        """Give the item in the same place as each of `other`'s, in a table of this many rows.

        The items are empty in a row whose two lists differ in length.
        """
        own, others = self._lengths(rows), other._lengths(rows)
        paired = (own[0] == others[0]) | (own[1] == others[1])
        place = np.arange(len(other.rows)) - np.searchsorted(other.rows, other.rows)
        present = paired[other.rows] & (place < own[0][other.rows])
        index = np.searchsorted(self.rows, other.rows) + place
        return pc.fill_null(self.texts.take(pa.array(index, mask=~present)), "")

    def _lengths(self, rows: int) -> tuple[Ints, Ints]:
        """Count each row's items, with and without an empty one after a closing separator."""
        lengths = np.bincount(self.rows, minlength=rows)
        closing = (np.diff(self.rows, append=rows) > 0) & np.array(pc.equal(self.texts, ""))
        return lengths, lengths - np.bincount(self.rows[closing], minlength=rows)

    def list_in_prose(self) -> str | None:
        """Give an item such as "A, B, C" or "A and B", if over a tenth of them are like that."""
        lists = self.texts.filter(pc.match_substring_regex(self.texts, ",.*,| and "))
        return str(lists[0]) if 10 * len(lists) > len(self.texts) else None

    def overlooked_separator(self) -> tuple[str, str] | None:
        """Find a separator that seems to join other items, and an item that shows it."""
        whole = set(pc.unique(pc.utf8_lower(self.texts)).to_pylist())
        for separator in ("|", ";", ",", "/", "\n", " "):
            joined = sorted(text for text in whole if separator in text)
            lists = [
                text
                for text in joined
                if sum(part.strip() in whole for part in text.split(separator)) > 1
            ]
            if 2 * len(lists) > len(joined):
                return separator, lists[0]
        return None


def _count(cells: pa.Array, text: str) -> int:
    """Count the cells that contain a text."""
    return int(pc.sum(pc.match_substring(cells, text)).as_py() or 0)


def _usual_separator(cells: pa.Array) -> str | None:
    """Choose between `|` and `;`, or give None if the cells hold neither."""
    bars, semicolons = _count(cells, "|"), _count(cells, ";")
    # A few of the other kind, as in HTML entities, are tolerated.
    if min(bars, semicolons) > 0.05 * max(bars, semicolons):
        raise CollabplexError(
            f"{bars:,} cells hold a `|` and {semicolons:,} a `;`. Set `list_separator` to the "
            "one that separates a list's items."
        )
    return "|" if bars > semicolons else ";" if semicolons else None


def _literal_lists(cells: pa.Array) -> pa.Array | None:
    """Parse the cells if all are lists as pandas or JSON writes them: ['A. Bex', 'D. Cor']."""
    if not pc.all(pc.match_substring_regex(cells, r"""^\s*(\[\s*(['"\d].*)?\])?\s*$""")).as_py():
        return None
    try:
        lists = [ast.literal_eval(cell.strip() or "[]") for cell in cells.to_pylist()]
        texts = [["" if item is None else str(item) for item in items] for items in lists]
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return None
    return pa.array(texts, TEXT_LISTS)
