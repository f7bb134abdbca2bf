"""How well planted parameters come back."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from collabplex._core.frames import rows_of
from collabplex.output.figures.results import Source, gather
from collabplex.output.figures.style import GREY, colour, marker, new_figure, styled, title_panel

PANELS = {
    "p_star": ("$p^*$ from AMI", "nodes"),
    "p_star_paper": ("$p^*$ by the paper's protocol", "nodes"),
    "alpha": (r"$\alpha$ by maximum likelihood", "ties"),
}


@styled
def recovery(*results: Source) -> Figure:
    """Draw each trial's error against the size of its network.

    The panels show p* from AMI, p* by the paper's protocol on the same scale, and alpha.

    Parameters
    ----------
    *results
        What `recover_parameters` returns.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import collabplex as cp
    >>> found = cp.recover_parameters(nodes=300, m=2, p=0.8, alpha=1, trials=1, paper_nodes=300)
    >>> figure = cp.plot.recovery(found)
    """
    all_trials = gather(results)["trials"]
    figure = new_figure(2.8)
    row = figure.subplots(1, 3)
    row[1].sharey(row[0])
    for axes, letter, (estimator, (title, unit)) in zip(row, "abc", PANELS.items(), strict=True):
        trials = rows_of(all_trials, estimator=estimator)
        _draw_errors(axes, trials, "planted" if estimator == "alpha" else "m")
        axes.set(xlabel=unit, ylabel="estimate − planted value")
        title_panel(axes, letter, title)
    row[0].legend(ncols=2, columnspacing=0.5, handletextpad=0)
    row[2].legend(handletextpad=0)
    return figure


def _draw_errors(axes: Axes, trials: pd.DataFrame, series: str) -> None:
    sizes, values = sorted(set(trials["size"])), sorted(set(trials[series]))
    for number, value in enumerate(values):
        own = trials[trials[series] == value]
        axes.plot(
            np.searchsorted(sizes, own["size"]) + 0.7 * ((number + 0.5) / len(values) - 0.5),
            own["estimate"] - own["planted"],
            marker(number),
            color=colour(number),
            markersize=2.5,
            alpha=0.7,
            label=rf"$\alpha$ = {value:g}" if series == "planted" else f"$m$ = {value:g}",
        )
    axes.axhline(0, color=GREY, linewidth=0.6)
    axes.set_xticks(range(len(sizes)), [f"{size:,}" for size in sizes])
