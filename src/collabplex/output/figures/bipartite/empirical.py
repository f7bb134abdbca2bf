"""Figs. 2 to 6 of the bipartite paper: each network's curves, with their fits."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from collabplex._core.frames import rows_of
from collabplex.output.figures.bipartite.curves import Panel, estimate, panels
from collabplex.output.figures.style import GREY, colour, plain, title_panel


@dataclass(frozen=True)
class Measured:
    """The tables of all networks."""

    curves: pd.DataFrame
    exponents: pd.DataFrame
    fit_lines: pd.DataFrame
    titles: Mapping[str, str]

    def draw(self, panel: Panel, curve: str, quantity: str, symbol: str) -> None:
        """Each network's points, and its fit over the range that was fitted."""
        for number, (network, title) in enumerate(self.titles.items()):
            fit = rows_of(self.exponents, network=network, quantity=quantity).iloc[0]
            label = f"{plain(title, 30)}: {estimate(symbol, *fit[['value', 'low', 'high']])}"
            points = rows_of(self.curves, network=network, curve=curve)
            panel.points(points, label, number)
            line = rows_of(self.fit_lines, network=network, quantity=quantity)
            panel.line(line[line["value"] > points["value"].min() / 3], number)

    def figure(self, curve: str, *fits: tuple[str, str, str]) -> tuple[Figure, list[Panel]]:
        """A panel for each (quantity, symbol, title)."""
        figure, (row,) = panels(1, len(fits), len(self.titles) + 1)
        for panel, letter, (quantity, symbol, title) in zip(row, "ab", fits, strict=False):
            self.draw(panel, curve, quantity, symbol)
            title_panel(panel.axes, letter * (len(fits) > 1), title)
        return figure, row


def _finished(figure: Figure, row: list[Panel], curve: str) -> Figure:
    for panel in row:
        panel.finish(curve)
    return figure


def draw_ties_per_actor(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 2."""
    figure, row = Measured(**tables, titles=titles).figure(
        "ties_per_actor",
        ("ties_per_actor_gamma", r"\gamma", r"Low end: a line, $q_a^{-\gamma}$"),
        ("ties_per_actor_tail_gamma", r"\gamma", r"Tail: maximum likelihood, $q_a^{-\gamma}$"),
    )
    return _finished(figure, row, "ties_per_actor")


def draw_actors_per_tie(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 3."""
    figure, row = Measured(**tables, titles=titles).figure(
        "actors_per_tie",
        ("actors_per_tie_scale", "q_0", r"Exponential, $\exp(-q_t/q_0)$"),
        ("actors_per_tie_tail_gamma", r"\gamma", r"Power law, $q_t^{-\gamma}$"),
    )
    _finished(figure, row, "actors_per_tie")
    # One huge team must not squeeze all others against the axis.
    sizes = rows_of(tables["curves"], curve="actors_per_tie", fitted=True)["k_max"]
    row[0].axes.set(xscale="linear", xlim=(0, sizes.max() + 1 if len(sizes) else None))
    return figure


def draw_degree(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 4."""
    figure, row = Measured(**tables, titles=titles).figure(
        "degree",
        ("degree_tail_gamma", r"\gamma", r"Power-law tail, $k^{-\gamma}$"),
        ("degree_stretched_alpha", r"\alpha", "Stretched exponential"),
    )
    return _finished(figure, row, "degree")


def draw_clustering(
    titles: Mapping[str, str], networks: pd.DataFrame, **tables: pd.DataFrame
) -> Figure:
    """Fig. 5, with the value that each network would have without degree correlations."""
    fit = ("clustering_slope", "s", "Clustering, $k^{s}$")
    figure, row = Measured(**tables, titles=titles).figure("clustering", fit)
    for number, value in enumerate(networks["uncorrelated_clustering"]):
        if value > 0 and networks["mean_clustering"].max() > 0:
            row[0].axes.axhline(value, color=colour(number), linestyle=":", linewidth=1)
    row[0].name(Line2D([], [], color=GREY, linestyle=":"), "without degree correlations")
    return _finished(figure, row, "clustering")


def draw_annd(titles: Mapping[str, str], **tables: pd.DataFrame) -> Figure:
    """Fig. 6."""
    fit = ("annd_beta", r"\beta", r"Average nearest-neighbour degree, $k^{\beta}$")
    return _finished(*Measured(**tables, titles=titles).figure("annd", fit), "annd")
