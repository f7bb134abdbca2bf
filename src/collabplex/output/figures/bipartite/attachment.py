"""Figs. 7 and 14 of the bipartite paper: the attachment rule, of data and of a model."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from collabplex._core.frames import rows_of
from collabplex.output.figures.bipartite.curves import estimate, panels
from collabplex.output.figures.style import plain, title_panel


def draw_attachment(
    attachment: pd.DataFrame,
    attachment_periods: pd.DataFrame,
    attachment_curves: pd.DataFrame,
    titles: Mapping[str, str],
) -> Figure:
    """Fig. 7: a row for each network, with the paper's histogram beside the corrected curve."""
    most_periods = max(len(rows_of(attachment_periods, network=name)) for name in titles)
    figure, rows = panels(len(titles), 2, (most_periods + 1) // 2)
    for (histogram, corrected), (network, title) in zip(rows, titles.items(), strict=True):
        whole = rows_of(attachment, network=network).iloc[0]
        periods = rows_of(attachment_periods, network=network)
        for panel, letter, kind, column, alpha in (
            (histogram, "a", "The paper's histogram", "value", "alpha_paper"),
            (corrected, "b", "Corrected for exposure", "corrected", "alpha"),
        ):
            fields = [alpha, f"{alpha}_low", f"{alpha}_high"]
            for number, (_, period) in enumerate(periods[periods["events"] > 0].iterrows()):
                curve = rows_of(attachment_curves, network=network, period=period["period"])
                label = f"{period['period']}: {period[alpha]:.2f}".replace("nan", "too few")
                panel.points(curve.assign(value=curve[column]), label, number)
            overall = estimate(r"\alpha", *whole[fields])
            title_panel(panel.axes, letter, f"{plain(title, 50)}\n{kind}: {overall}")
            panel.finish("attachment", whole.get("note") or "No actor joins a second tie.", 2)
    return figure


def draw_assembly_attachment(
    assembly_attachment: pd.DataFrame,
    assembly_attachment_curves: pd.DataFrame,
    titles: Mapping[str, str],
) -> Figure:
    """Fig. 14: the same for the team assembly model, by quarter of its run."""
    whole = assembly_attachment["period"] == "all"
    return draw_attachment(
        assembly_attachment[whole],
        assembly_attachment[~whole],
        assembly_attachment_curves,
        {
            network: f"Team assembly, q = 0.9, for {titles[network]}"
            for network in assembly_attachment.loc[whole, "network"]
        },
    )
