"""Result tables in memory: several under their names, stacked, or cut down to some rows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, dataclass_transform

import numpy as np
import pandas as pd


@dataclass_transform(frozen_default=True, eq_default=False)
class Tables(Mapping[str, pd.DataFrame]):
    """The tables that one computation gives. A subclass is a dataclass with a field for each.

    As a mapping, it has each table under the name of its result file.
    """

    FILE_NAMES: ClassVar[dict[str, str]] = {}
    """For the fields whose result file has another name than the field."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, eq=False, repr=False)

    def __getitem__(self, name: str) -> pd.DataFrame:
        tables: dict[str, pd.DataFrame] = dict(zip(self, vars(self).values(), strict=True))
        return tables[name]

    def __iter__(self) -> Iterator[str]:
        return (self.FILE_NAMES.get(field, field) for field in vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __repr__(self) -> str:
        sizes = ", ".join(f"{field}: {len(table):,}" for field, table in vars(self).items())
        return f"<{type(self).__name__}, with rows in {sizes}>"


def stacked(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Put the tables one below the other. Empty ones count only if there is no other."""
    given = list(tables) or [pd.DataFrame()]
    return pd.concat([table for table in given if len(table)] or given, ignore_index=True)


def rows_of(table: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """Select the rows that have these values. A table that lacks one of the columns has none."""
    chosen = np.ones(len(table), np.bool_)
    for column, value in wanted.items():
        chosen &= (table[column] == value).to_numpy() if column in table else False
    return table[chosen]
