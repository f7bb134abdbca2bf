"""Result tables: Parquet between jobs, and CSV for people."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from collabplex._core.atomic import atomic_write
from collabplex._core.frames import stacked

# A spreadsheet would run a cell that starts like this as a formula.
_FORMULA = re.compile(r"^(?=[=+\-@\t\r])")


def write_table(table: pd.DataFrame, path: str | Path, network: str | None = None) -> None:
    """Write Parquet or CSV, by the path's ending, with `network` as the first column if given."""
    if network is not None:
        others = [column for column in table.columns if column != "network"]
        table = table.assign(network=network)[["network", *others]]
    if Path(path).suffix == ".parquet":
        with atomic_write(path) as draft:
            table.to_parquet(draft, index=False)
        return
    as_text = {
        str(name): table[name].map(_defused, na_action="ignore")
        for name in table.select_dtypes(["str", "object"])
    }
    with atomic_write(path) as draft:
        table.assign(**as_text).to_csv(draft, index=False, lineterminator="\n")


def read_tables(paths: str | Iterable[str]) -> pd.DataFrame:
    """Parquet tables, one below the other."""
    return stacked(map(pd.read_parquet, [paths] if isinstance(paths, str) else paths))


def _defused(cell: Any) -> Any:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
