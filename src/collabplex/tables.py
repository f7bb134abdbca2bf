"""Result tables: Parquet between jobs, and CSV for people."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from collabplex.atomic import whole

# A spreadsheet would run a cell that starts like this as a formula.
_FORMULA = re.compile(r"^(?=[=+\-@\t\r])")


def write_table(table: pd.DataFrame, path: str | Path, network: str | None = None) -> None:
    """Write Parquet or CSV, by the path's ending, with `network` as the first column if given."""
    if network is not None:
        others = [column for column in table.columns if column != "network"]
        table = table.assign(network=network)[["network", *others]]
    if Path(path).suffix == ".parquet":
        with whole(path) as draft:
            table.to_parquet(draft, index=False)
        return
    as_text = {
        str(name): table[name].map(_defused, na_action="ignore")
        for name in table.select_dtypes(["str", "object"])
    }
    with whole(path) as draft:
        table.assign(**as_text).to_csv(draft, index=False, lineterminator="\n")


def read_tables(paths: str | Iterable[str]) -> pd.DataFrame:
    """Parquet tables, one below the other."""
    return stacked(map(pd.read_parquet, [paths] if isinstance(paths, str) else paths))


def stacked(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The tables one below the other. Empty ones count only if there is no other."""
    given = list(tables) or [pd.DataFrame()]
    return pd.concat([table for table in given if len(table)] or given, ignore_index=True)


def _defused(cell: Any) -> Any:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def rows_of(table: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The rows with these values."""
    chosen = np.ones(len(table), np.bool_)
    for column, value in wanted.items():
        chosen &= (table[column] == value).to_numpy() if column in table else False
    return table[chosen]
