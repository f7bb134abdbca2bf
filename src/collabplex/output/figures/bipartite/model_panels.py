"""One panel of the data with models: at the paper's parameters, or at their fitted ones."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from collabplex._core.frames import rows_of
from collabplex.output.figures.bipartite.curves import Panel, model_name
from collabplex.output.figures.results import Results
from collabplex.output.figures.style import plain, title_panel

Choice = Mapping[str, Any]
"""The values that pick one model's rows."""
_VERDICTS = {"fits": ": fits", "misses": ": misses"}


def draw_sweep(
    panel: Panel, tables: Results, network: str, curve: str, choices: Sequence[Choice], heading: str
) -> None:
    """Draw the data with some of the models at the paper's parameters."""
    _start(panel, tables, network, curve, heading, "sweeps")
    for number, choice in enumerate(choices):
        row = rows_of(tables["sweeps"], network=network, **choice).to_dict("records")[0]
        label = model_name(row, () if row["p_tf"] else ["p_tf"])
        beta = {"annd": row["beta"], "tie_annd": row["tie_beta"]}.get(curve, math.nan)
        if not math.isnan(beta):
            label += rf": $\beta$ = {beta:z.2f}"
        band = rows_of(tables["sweep_curves"], network=network, curve=curve, **choice)
        panel.band(band, label, number)
    panel.finish(curve)


def draw_ranked(panel: Panel, tables: Results, network: str, curve: str) -> None:
    """Draw the data with each model at its fitted parameters, in the order of their ranks."""
    _start(panel, tables, network, curve, "Fitted, with rank and verdict on all curves", "models")
    order = sorted(set(tables["models"]["model"]))
    for row in rows_of(tables["models"], network=network).dropna(subset="rank").to_dict("records"):
        band = rows_of(tables["model_curves"], network=network, curve=curve, model=row["model"])
        label = f"{row['rank']:.0f}. {model_name(row)}" + _VERDICTS.get(row.get("verdict", ""), "")
        panel.band(band, label, order.index(row["model"]))
    panel.finish(curve)


def _start(
    panel: Panel, tables: Results, network: str, curve: str, heading: str, models: str
) -> None:
    """Draw the data that the table of `models` mimics, which may lack the dominant ties."""
    title_panel(panel.axes, "", f"{plain(tables.titles[network], 46)}\n{heading}")
    data, label = tables["curves"], "data"
    if left_out := rows_of(tables[models], network=network)["dominant_teams_left_out"].max():
        data = rows_of(tables["reference_curves"], reference="without_dominant")
        label += f" without the largest {'tie' if left_out == 1 else f'{left_out:,} ties'}"
    panel.points(rows_of(data, network=network, curve=curve), label, 0, "black")
