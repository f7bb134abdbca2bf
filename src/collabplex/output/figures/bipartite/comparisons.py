"""Figs. 9 to 13, 15 and 16 of the bipartite paper: the models beside the data."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from collabplex._core.frames import rows_of
from collabplex.output.figures.bipartite.curves import Panel, model_name, panels
from collabplex.output.figures.bipartite.empirical import Measured
from collabplex.output.figures.style import GREY, plain, title_panel

Choice = Mapping[str, Any]
"""The values that pick one model's rows."""

ASSEMBLY: Choice = {"model": "team_assembly", "q": 0.9}


def _sublinear(alpha: float = 0.75, p_tf: float = 0.0) -> Choice:
    return {"model": "sublinear", "alpha": alpha, "p_tf": p_tf}


@dataclass(frozen=True)
class Comparison:
    """The tables of the data, of the paper's models, and of the best fits."""

    titles: Mapping[str, str]
    curves: pd.DataFrame
    sweeps: pd.DataFrame
    sweep_curves: pd.DataFrame
    models: pd.DataFrame
    model_curves: pd.DataFrame

    @property
    def modelled(self) -> list[str]:
        """The networks that have models."""
        return [name for name in self.titles if len(rows_of(self.sweeps, network=name))]

    def draw_sweep(
        self, panel: Panel, network: str, curve: str, choices: Sequence[Choice], heading: str
    ) -> None:
        """The data with some of the paper's models."""
        self._draw_data(panel, network, curve)
        for number, choice in enumerate(choices):
            row = rows_of(self.sweeps, network=network, **choice).to_dict("records")[0]
            beta = (
                row[{"annd": "beta", "tie_annd": "tie_beta"}[curve]]
                if "annd" in curve
                else math.nan
            )
            label = model_name(row, () if row["p_tf"] else ["p_tf"])
            label += "" if math.isnan(beta) else rf": $\beta$ = {beta:z.2f}"
            panel.band(
                rows_of(self.sweep_curves, network=network, curve=curve, **choice), label, number
            )
        self._finish(panel, network, curve, heading)

    def draw_best(self, panel: Panel, network: str, curve: str) -> None:
        """The data with each model at its best fit, in the order of their ranks."""
        self._draw_data(panel, network, curve)
        order = sorted(set(self.models["model"]))
        for row in rows_of(self.models, network=network).dropna(subset="rank").to_dict("records"):
            band = rows_of(self.model_curves, network=network, curve=curve, model=row["model"])
            panel.band(band, f"{row['rank']:.0f}. {model_name(row)}", order.index(row["model"]))
        self._finish(panel, network, curve, "Best fits, by overall rank")

    def figure(
        self, curve: str, choices: Sequence[Choice], extra_rows: int = 0
    ) -> tuple[Figure, list[list[Panel]]]:
        """A row for each modelled network, below `extra_rows` that are left to the caller."""
        figure, rows = panels(extra_rows + len(self.modelled), 2, 6)
        for (left, right), network in zip(rows[extra_rows:], self.modelled, strict=True):
            self.draw_sweep(left, network, curve, choices, "The paper's parameters")
            self.draw_best(right, network, curve)
        return figure, rows

    def _draw_data(self, panel: Panel, network: str, curve: str) -> None:
        panel.points(rows_of(self.curves, network=network, curve=curve), "data", 0, "black")

    def _finish(self, panel: Panel, network: str, curve: str, heading: str) -> None:
        title_panel(panel.axes, "", f"{plain(self.titles[network], 46)}\n{heading}")
        panel.finish(curve)


def draw_model_degree(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 9."""
    choices = [*map(_sublinear, (0.5, 0.75, 1.0)), _sublinear(p_tf=0.9), {**ASSEMBLY, "q": 1.0}]
    return Comparison(titles, **tables).figure("degree", choices)[0]


def draw_model_clustering(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 10."""
    choices = [_sublinear(), _sublinear(p_tf=0.9), ASSEMBLY]
    return Comparison(titles, **tables).figure("clustering", choices)[0]


def draw_model_annd(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 11."""
    return Comparison(titles, **tables).figure("annd", [_sublinear(), ASSEMBLY])[0]


def draw_alpha_sweep(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 12. The paper's inset of beta against alpha stands beside its panel."""
    comparison = Comparison(titles, **tables)
    figure, rows = panels(len(comparison.modelled), 2, 7)
    for (panel, inset), network in zip(rows, comparison.modelled, strict=True):
        sweep = rows_of(comparison.sweeps, network=network, model="sublinear", p_tf=0)
        choices = list(map(_sublinear, sweep["alpha"]))
        comparison.draw_sweep(panel, network, "annd", choices, "Without triad formation")
        inset.axes.errorbar(
            sweep["alpha"], sweep["beta"], sweep["beta_sd"], fmt="o-", color=GREY, capsize=2
        )
        inset.axes.axhline(0, color=GREY, linewidth=0.5)
        inset.axes.set(xlabel=r"$\alpha$", ylabel=r"$\beta$, with its standard deviation")
    return figure


def draw_triad_sweep(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 13, with the team assembly model, which the paper only mentions."""
    comparison = Comparison(titles, **tables)
    figure, rows = panels(len(comparison.modelled), 2, 5)
    for (left, right), network in zip(rows, comparison.modelled, strict=True):
        sweep = rows_of(comparison.sweeps, network=network, alpha=0.75)["p_tf"]
        choices = [_sublinear(p_tf=p_tf) for p_tf in sweep]
        comparison.draw_sweep(left, network, "annd", choices, "Triad formation")
        sweep = rows_of(comparison.sweeps, network=network, model="team_assembly")["q"]
        choices = [{**ASSEMBLY, "q": q} for q in sweep]
        comparison.draw_sweep(right, network, "annd", choices, "Repeated collaboration")
    return figure


def draw_tie_degree(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 15."""
    return _draw_tie_projection("tie_degree", "tie_degree_slope", "s", titles, **tables)


def draw_tie_annd(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 16."""
    return _draw_tie_projection("tie_annd", "tie_annd_beta", r"\beta", titles, **tables)


def _draw_tie_projection(
    curve: str,
    quantity: str,
    symbol: str,
    titles: Mapping[str, str],
    exponents: pd.DataFrame,
    fit_lines: pd.DataFrame,
    **tables: pd.DataFrame,
) -> Figure:
    """Every network in the first panel, and below it the models of each that has them."""
    measured = Measured(tables["curves"], exponents, fit_lines, titles)
    comparison = Comparison(titles, **tables)
    heading = f"Projection onto ties, $k^{{{symbol}}}$"
    if not comparison.modelled:
        figure, (panel,) = measured.figure(curve, (quantity, symbol, heading))
    else:
        choices = [_sublinear(), _sublinear(p_tf=0.9), ASSEMBLY]
        figure, ((panel, key), *_) = comparison.figure(curve, choices, extra_rows=1)
        measured.draw(panel, curve, quantity, symbol)
        title_panel(panel.axes, "", heading)
        key.axes.set_axis_off()
        key.axes.legend(panel.handles, panel.labels, loc="upper left").set_in_layout(False)
        panel.handles, panel.labels = [], []
    panel.finish(curve)
    return figure
