"""The quantities in the result tables of the networks that stand for the papers' own."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import pandas as pd

from collabplex._core.frames import rows_of
from collabplex.settings.published import SCORED_TABLES, published_layer
from collabplex.validation.claims import from_curves
from collabplex.validation.claims.published import QUANTITY_COLUMNS

_FROM_CURVES = {
    "multiplex": [from_curves.reach_of_model],
    "bipartite": [from_curves.shape_of_attachment, from_curves.distances_of_models],
}
_SIDE = re.compile(r"(?<=_)[ab](?=_|$)")


def data_quantities(
    paper: str, tables: Mapping[str, pd.DataFrame], marked: Mapping[str, str]
) -> pd.DataFrame:
    """List every number in the result `tables` as a quantity, named `table/row/column`.

    Those that follow from the tables' curves are added. `marked` maps a network's name in the
    config to its name in the paper. Other networks are left out.
    """
    rows = []
    for own_name, network in marked.items():
        own: dict[str, pd.DataFrame] = defaultdict(pd.DataFrame)
        for name, table in tables.items():
            own[name] = _with_published_layers(rows_of(table, network=own_name), network)
        found = [
            quantity
            for name, keys in SCORED_TABLES[paper].items()
            if keys is not None
            for quantity in _cells(name, own[name], keys)
        ]
        found += [quantity for derive in _FROM_CURVES[paper] for quantity in derive(own)]
        rows += [(paper, network, *quantity) for quantity in found]
    return pd.DataFrame(rows, columns=QUANTITY_COLUMNS)


def _with_published_layers(table: pd.DataFrame, network: str) -> pd.DataFrame:
    """Give the layers the paper's names."""
    columns = [column for column in ("layer", "layer_a", "layer_b") if column in table]
    renamed = {
        column: table[column].map(lambda name: published_layer(network, name)) for column in columns
    }
    return table.assign(**renamed)


def _cells(name: str, table: pd.DataFrame, keys: list[str]) -> from_curves.Quantities:
    """Yield each number of a table, in the row that its `keys` name."""
    rows = table.to_dict("records")
    # A config may list two layers in either order. Only exponents depend on the order.
    if "layer_a" in keys and name != "exponents":
        rows += [_with_layers_swapped(row) for row in rows]
    for row in rows:
        prefix = "/".join([name, *(str(row[key]) for key in keys)])
        for column, value in row.items():
            if isinstance(value, int | float):
                yield f"{prefix}/{column}", value, _scatter(row, str(column))


def _with_layers_swapped(row: dict[Any, Any]) -> dict[Any, Any]:
    """Exchange a and b in the names of columns such as `m_a` and `p_a_low`."""
    other = {"a": "b", "b": "a"}
    return {_SIDE.sub(lambda side: other[side[0]], key): value for key, value in row.items()}


def _scatter(row: dict[Any, Any], column: str) -> float:
    """Return the standard deviation that the row gives for a column, or 0 if that is exact."""
    if column in ("nmi", "ami"):
        # The tables give no scatter of NMI. That of AMI is a little larger, so it stands in.
        return float(row.get("ami_seed_sd", math.nan))
    if column.startswith("ratio_"):
        # Vuong's ratio is a likelihood ratio divided by its standard deviation.
        return 1.0
    low, high = ("low", "high") if column == "value" else (f"{column}_low", f"{column}_high")
    return from_curves.scatter_of(row[low], row[high]) if low in row else 0.0
