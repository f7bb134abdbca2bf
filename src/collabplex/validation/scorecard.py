"""The papers' numbers and claims beside what a run obtained."""

import math
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from collabplex.settings.published import SCORED_TABLES, published_layer

MODEL = "model"
QUANTITY_COLUMNS = ["paper", "network", "quantity", "value"]


def read_claims(paths: Iterable[str | Path]) -> pd.DataFrame:
    """The files of data/published, each named after its paper."""
    return pd.concat(
        (pd.read_csv(path).assign(paper=Path(path).stem) for path in paths), ignore_index=True
    )


def published_numbers(claims: pd.DataFrame) -> dict[tuple[str, str], float]:
    """What a paper reports about its data, by network and quantity."""
    stated = claims[(claims["relation"] == "equals") & (claims["network"] != MODEL)]
    return dict(
        zip(
            zip(stated["network"], stated["quantity"], strict=True),
            stated["published"],
            strict=True,
        )
    )


def data_quantities(
    paper: str, tables: Mapping[str, pd.DataFrame], marked: Mapping[str, str]
) -> pd.DataFrame:
    """Every number of the networks that `marked` maps to a name in the paper, as a quantity."""
    rows = []
    for name, table in tables.items():
        for row in table[table["network"].isin(marked)].to_dict("records") if len(table) else []:
            network = marked[row["network"]]
            for view in _both_ways(row, symmetric=name != "exponents"):
                parts = [
                    published_layer(network, view[column]) if "layer" in column else view[column]
                    for column in SCORED_TABLES[paper][name]
                ]
                rows += [
                    (paper, network, "/".join([name, *map(str, parts), column]), value)
                    for column, value in view.items()
                    if isinstance(value, int | float)
                ]
    return pd.DataFrame(rows, columns=QUANTITY_COLUMNS)


def _both_ways(row: dict[Any, Any], symmetric: bool) -> list[dict[Any, Any]]:
    """A pair's row, and the same with its layers swapped: a config may list them in any order."""
    other = {"_a": "_b", "_b": "_a"}
    swapped = {key[:-2] + other.get(key[-2:], key[-2:]): value for key, value in row.items()}
    return [row, swapped] if symmetric and "layer_a" in row else [row]


def score_claims(claims: pd.DataFrame, *quantities: pd.DataFrame) -> pd.DataFrame:
    """A verdict on each claim. Its tolerance is the printed precision plus the scatter."""
    obtained = {
        (paper, network, name): value
        for table in quantities
        for paper, network, name, value in table.to_numpy()
    }
    rows = []
    for claim in claims.to_dict("records"):

        def value_of(name: str, claim: dict[Any, Any] = claim) -> float | None:
            key = (claim["paper"], claim["network"], name)
            # A model's quantity is never missing, unless the claim misnames it.
            return obtained[key] if claim["network"] == MODEL else obtained.get(key)

        value = _evaluate(claim["quantity"], claim["relation"], claim["published"], value_of)
        tolerance = round(claim["precision"] + claim["scatter"], 10)
        rows.append(
            {
                **{
                    column: claim[column]
                    for column in ("paper", "network", "claim", "relation", "published")
                },
                "obtained": math.nan if value is None else value,
                "tolerance": tolerance,
                "verdict": _verdict(value, claim["relation"], claim["published"], tolerance),
            }
        )
    return pd.DataFrame(rows)


def _evaluate(
    quantity: str, relation: str, published: float, value_of: Callable[[str], Any]
) -> float | None:
    """A quantity, a difference `a - b`, or for `within` the nearest value of a range."""
    names = (
        [f"{quantity}/lowest", f"{quantity}/highest"]
        if relation == "within"
        else quantity.split(" - ")
    )
    values = list(map(value_of, names))
    if None in values:
        return None
    if relation == "within":
        return float(min(max(published, values[0]), values[1]))
    return float(values[0] - sum(values[1:]))


def _verdict(value: float | None, relation: str, published: float, tolerance: float) -> str:
    """An inequality has to hold by more than the tolerance, or noise would reproduce it."""
    if value is None:
        return "needs data"
    gap = value - published
    holds = {"above": gap > tolerance, "below": gap < -tolerance, "at least": gap >= -tolerance}
    return "reproduced" if holds.get(relation, abs(gap) <= tolerance) else "differs"
