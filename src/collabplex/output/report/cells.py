"""A result table as the text of its cells."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from collabplex.output.report.phrases import bracketed


class Shown(NamedTuple):
    """`columns` maps each column to its heading. One that has `_low` and `_high` shows them."""

    title: str
    caption: str
    columns: dict[str, str]
    folded: bool = False


class Rendered(NamedTuple):
    """A table as text, with each cell's CSS class."""

    shown: Shown
    file: str
    headings: list[tuple[str, str]]
    rows: list[list[tuple[str, str]]]


_CODE_WORDS = ("status", "measure", "model", "quantity")
_AS_GIVEN = ("published", "tolerance", "alpha", "p_tf", "q", "q0", "tau")


def render(
    table: pd.DataFrame, shown: Shown, file: str, titles: Mapping[str, str] | None = None
) -> Rendered:
    """The table's cells as text, with networks under their titles."""
    if titles:
        table = table.assign(network=table["network"].map(titles))
    columns = [column for column in shown.columns if column in table]
    kinds = {c: "number" if pd.api.types.is_numeric_dtype(table[c]) else "text" for c in columns}
    return Rendered(
        shown,
        file,
        [(shown.columns[column], kinds[column]) for column in columns],
        [
            [(_cell(row, column), kinds[column]) for column in columns]
            for row in table.to_dict("records")
        ],
    )


def _cell(row: Mapping[Any, Any], column: str) -> str:
    value = row[column]
    if isinstance(value, str):
        return value.replace("_", " ") if column in _CODE_WORDS else value
    if pd.isna(value):
        return "–"
    if isinstance(value, int) or (column in _AS_GIVEN and f"{column}_low" not in row):
        return f"{value:,.10g}"
    low, high = row.get(f"{column}_low"), row.get(f"{column}_high")
    if low is not None and high is not None and low < high:
        return bracketed(value, low, high)
    return f"{value:z,.{3 if abs(value) < 1 else 2}f}"
