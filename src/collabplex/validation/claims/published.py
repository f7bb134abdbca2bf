"""The claims in data/published.

A claim refers to a *quantity*: a number with a name such as `layers/Nuclear/clustering`.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd

MODEL = "model"
"""The `network` of the claims that need no data."""
QUANTITY_COLUMNS = ["paper", "network", "quantity", "value", "scatter"]
"""A simulated quantity has a row for each realisation, in order, and no `scatter` of its own.

Any other has one row, whose `scatter` is its standard deviation: 0 if it is exact.
"""
OTHER_RANGE = " for "
"""Joins an exponent's name to another range of k that it was fitted over: `beta for k from 10`."""

Published: TypeAlias = Mapping[tuple[str, str], float]
"""The numbers that a paper reports about its data, by network and quantity."""


def read_claims(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Read the claims from the CSV files of data/published, each named after its paper."""
    return pd.concat(
        (pd.read_csv(path).assign(paper=Path(path).stem) for path in paths), ignore_index=True
    )


def published_numbers(claims: pd.DataFrame) -> Published:
    """Collect the numbers that a paper reports about its data."""
    stated = claims[(claims["relation"] == "equals") & (claims["network"] != MODEL)]
    rows = stated.to_dict("records")
    return {(row["network"], row["quantity"]): row["published"] for row in rows}
