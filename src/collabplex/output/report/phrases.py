"""What the report's sentences are made of: names, lists and numbers with their intervals."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

Row: TypeAlias = Mapping[Hashable, Any]
Tables: TypeAlias = Mapping[str, pd.DataFrame]
MODEL_NAMES = {
    "sublinear": "sublinear attachment",
    "team_assembly": "team assembly",
    "ramasco": "Ramasco's model",
    "ramasco_aging": "Ramasco's model with aging",
    "configuration": "the random null model",
}
PARAMETER_NAMES = {"alpha": "α", "p_tf": "p_TF", "q": "q", "q0": "q₀", "tau": "τ"}
MEASURE_NAMES = {
    "edge_overlap": "the overlap of links",
    "mean_degree": "mean degree",
    "degree_variation": "the spread of degrees",
    "stretched_alpha": "the shape of the degree distribution",
    "communities_per_1000_nodes": "the number of communities",
    "median_community_size": "the typical size of communities",
    "community_size_variation": "the spread of community sizes",
}


class Finding(NamedTuple):
    """What there is to say on one subject."""

    subject: str
    sentences: list[str]
    details: list[str]


def rows_for(tables: Tables, name: str, network: str) -> list[dict[Hashable, Any]]:
    """One network's rows of a table."""
    return [row for row in tables[name].to_dict("records") if row["network"] == network]


def listing(items: Iterable[str]) -> str:
    """a, b and c."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def bracketed(value: float, low: float, high: float) -> str:
    """0.62 (0.55 to 0.70), with a third decimal if the interval is narrow."""
    return "{:z,.{n}f} ({:z,.{n}f} to {:z,.{n}f})".format(
        value, low, high, n=2 + (high - low < 0.015)
    )


def with_interval(row: Row, name: str) -> str:
    """The column `name` with its `_low` and `_high`."""
    return bracketed(row[name], row[f"{name}_low"], row[f"{name}_high"])
