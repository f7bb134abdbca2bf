"""A network's attachment rule as tables: overall, by period, and without its large teams."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from collabplex._core.arrays import Ints
from collabplex._core.frames import Tables
from collabplex._core.incidence import Incidence, row_counts
from collabplex.measures.bipartite.attachment import MIN_EVENTS, Events
from collabplex.measures.fitting.lines import Fit, fit_line, well_filled
from collabplex.networks.bipartite import Bipartite
from collabplex.networks.sizes import SMALL_TEAM
from collabplex.settings.networks import Range

MOST_PERIODS = 6
CAREER_YEARS = 50


class AttachmentTables(Tables):
    """A row for the whole, a row for each period, and the curves of both."""

    overall: pd.DataFrame
    periods: pd.DataFrame
    curves: pd.DataFrame

    FILE_NAMES = {
        "overall": "attachment",
        "periods": "attachment_periods",
        "curves": "attachment_curves",
    }


def measure_attachment(
    network: Bipartite, starts: Sequence[date] | None = None, fit_range: Range = (3, 60)
) -> AttachmentTables:
    """The rule in a network's dated teams, with periods that begin at `starts`."""
    dated = ~np.isnat(network.dates)
    history, dates, studied = network.history[dated], network.dates[dated], network.studied[dated]
    if not dated.any() or dates[0] == dates[-1]:
        # One date gives no more order than none.
        starts, studied = [], np.zeros_like(studied)
    starts = sorted(set(default_periods(dates[studied]) if starts is None else starts))
    # Period 0 is the time before the first start: it counts overall, but has no row.
    period = np.where(
        studied, np.searchsorted(np.array(starts, "datetime64[D]"), dates, "right"), -1
    )
    names = [None, *_period_names(starts, dates)]
    tables = attachment_tables(history, period, names, fit_range)

    small = row_counts(history) <= SMALL_TEAM
    alpha = Fit(*tables.overall.loc[0, ["alpha", "alpha_low", "alpha_high"]])
    alpha_small = alpha
    if not small.all():
        alpha_small = Events.of(history[small], period[small], len(names)).estimate_alpha()[0]
    overall = tables.overall.assign(
        **_interval(alpha_small, "alpha_small_teams"),
        undated_teams=int((~dated).sum()),
        note=_note(dates, alpha),
    )
    return replace(tables, overall=overall)


def attachment_tables(
    memberships: Incidence, period: Ints, names: Sequence[str | None], fit_range: Range
) -> AttachmentTables:
    """The rule in ties that are in the order of time. Periods without a name get no row."""
    events = Events.of(memberships, period, len(names))
    alpha, alphas = events.estimate_alpha()
    whole, parts = events.curves(alpha.value)
    counts = events.counts()
    rows, curves = [], []
    for name, fit, curve, count in zip(
        ["all", *names], [alpha, *alphas], [whole, *parts], [counts.sum(), *counts], strict=True
    ):
        if name:
            line = fit_line(curve, *fit_range).fit
            rows.append(
                {
                    "period": name,
                    **_interval(fit, "alpha"),
                    **line.columns("alpha_paper"),
                    "events": count,
                }
            )
            curves.append(pd.DataFrame({"period": name, **curve, "fitted": well_filled(curve)}))
    table = pd.DataFrame(rows)
    return AttachmentTables(table[:1].drop(columns="period"), table[1:], pd.concat(curves))


def default_periods(dates: NDArray[np.datetime64]) -> list[date]:
    """At most six periods of a round number of years, over all but the earliest 5% of the dates."""
    if not len(dates):
        return []
    first, last = (int(np.sort(dates)[index].item().year) for index in (len(dates) // 20, -1))
    steps = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 2000)
    step = next(step for step in steps if last // step - first // step < MOST_PERIODS)
    return [date(max(year, 1), 1, 1) for year in range(first // step * step, last + 1, step)]


def _period_names(starts: Sequence[date], dates: NDArray[np.datetime64]) -> list[str]:
    if not starts:
        return []
    ends = [*(start - timedelta(1) for start in starts[1:]), max(dates.max().item(), starts[-1])]
    if any((start.month, start.day) != (1, 1) for start in starts):
        return [f"{start} to {end}" for start, end in zip(starts, ends, strict=True)]
    return [
        str(start.year) if start.year == end.year else f"{start.year}–{end.year}"
        for start, end in zip(starts, ends, strict=True)
    ]


def _interval(fit: Fit, name: str) -> dict[str, float]:
    return {name: fit.value, f"{name}_low": fit.low, f"{name}_high": fit.high}


def _note(dates: NDArray[np.datetime64], alpha: Fit) -> str:
    if not len(dates):
        return "No team has a date, so the attachment rule cannot be measured."
    if dates[0] == dates[-1]:
        return "All teams share one date, so the attachment rule cannot be measured."
    if math.isnan(alpha.value):
        return f"There are under {MIN_EVENTS} events, or too few distinct degrees, to bound alpha."
    if dates[-1].item().year - dates[0].item().year < CAREER_YEARS:
        return (
            f"Degrees count teams from {dates[0].item().year} on. If careers began earlier, "
            "alpha can be off by 0.1 or more."
        )
    return ""
