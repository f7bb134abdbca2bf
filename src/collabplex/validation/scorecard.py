"""The scorecard, which compares the papers' numbers and claims with what a run obtained.

A claim refers to a *quantity*: a number with a name such as `layers/Nuclear/clustering`.
"""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from collabplex.settings.published import SCORED_TABLES, published_layer

MODEL = "model"
QUANTITY_COLUMNS = ["paper", "network", "quantity", "value"]


def read_claims(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Read the claims from the CSV files of data/published, each named after its paper."""
    return pd.concat(
        (pd.read_csv(path).assign(paper=Path(path).stem) for path in paths), ignore_index=True
    )


def published_numbers(claims: pd.DataFrame) -> dict[tuple[str, str], float]:
    """Collect the numbers that a paper reports about its data, keyed by network and quantity."""
    stated = claims[(claims["relation"] == "equals") & (claims["network"] != MODEL)]
    rows = stated.to_dict("records")
    return {(row["network"], row["quantity"]): row["published"] for row in rows}


def data_quantities(
    paper: str, tables: Mapping[str, pd.DataFrame], marked: Mapping[str, str]
) -> pd.DataFrame:
    """List every number in the result `tables` as a quantity, named `table/row/column`.

    `marked` maps a network's name in the config to its name in the paper. Other networks are left
    out.
    """
    rows = []
    for name, table in tables.items():
        if table.empty:
            continue
        for row in table[table["network"].isin(marked)].to_dict("records"):
            network = marked[row["network"]]
            views = [row]
            # A config may list two layers in either order. Only exponents depend on the order.
            if "layer_a" in row and name != "exponents":
                views.append(_with_layers_swapped(row))
            for view in views:
                prefix = _row_name(paper, network, name, view)
                for column, value in view.items():
                    if isinstance(value, int | float):
                        rows.append((paper, network, f"{prefix}/{column}", value))
    return pd.DataFrame(rows, columns=QUANTITY_COLUMNS)


def _row_name(paper: str, network: str, table: str, row: dict[Any, Any]) -> str:
    """Join a table's name and the cells that identify its row, with the paper's layer names."""
    parts = [
        published_layer(network, row[column]) if "layer" in column else row[column]
        for column in SCORED_TABLES[paper][table]
    ]
    return "/".join([table, *map(str, parts)])


def _with_layers_swapped(row: dict[Any, Any]) -> dict[Any, Any]:
    """Exchange the columns that end in `_a` with those that end in `_b`."""
    other = {"_a": "_b", "_b": "_a"}
    return {key[:-2] + other.get(key[-2:], key[-2:]): value for key, value in row.items()}


def score_claims(claims: pd.DataFrame, *quantities: pd.DataFrame) -> pd.DataFrame:
    """Give each claim a verdict: `reproduced`, `differs` or `needs data`.

    A claim's tolerance is the precision to which the paper prints it, plus the scatter between
    runs.
    """
    obtained = {
        (paper, network, name): value
        for table in quantities
        for paper, network, name, value in table.to_numpy()
    }
    rows = []
    for claim in claims.to_dict("records"):
        value = _evaluate(claim, obtained)
        tolerance = round(claim["precision"] + claim["scatter"], 10)
        row = {key: claim[key] for key in ("paper", "network", "claim", "relation", "published")}
        row["obtained"] = math.nan if value is None else value
        row["tolerance"] = tolerance
        row["verdict"] = _verdict(value, claim["relation"], claim["published"], tolerance)
        rows.append(row)
    return pd.DataFrame(rows)


def _evaluate(
    claim: dict[Any, Any], obtained: Mapping[tuple[str, str, str], float]
) -> float | None:
    """Return the value to compare with a claim, or None if the run lacks the data for it.

    A claim names one quantity, or a difference `a - b`. For the relation `within` it names a range,
    whose value nearest to the published one is returned, or NaN if an end is unknown.
    """
    names = claim["quantity"].split(" - ")
    if claim["relation"] == "within":
        names = [f"{claim['quantity']}/lowest", f"{claim['quantity']}/highest"]
    keys = [(claim["paper"], claim["network"], name) for name in names]
    # A model's quantity can only be missing if the claim misnames it, which should raise.
    if claim["network"] != MODEL and not all(key in obtained for key in keys):
        return None
    values = [obtained[key] for key in keys]
    if claim["relation"] == "within":
        lowest, highest = values
        return float(np.clip(claim["published"], lowest, highest))
    return float(values[0] - sum(values[1:]))


def _verdict(value: float | None, relation: str, published: float, tolerance: float) -> str:
    """Judge one claim. `above` and `below` must exceed the tolerance, or noise would pass them."""
    if value is None:
        return "needs data"
    gap = value - published
    if relation == "above":
        holds = gap > tolerance
    elif relation == "below":
        holds = gap < -tolerance
    elif relation == "at least":
        holds = gap >= -tolerance
    else:
        holds = abs(gap) <= tolerance
    return "reproduced" if holds else "differs"
