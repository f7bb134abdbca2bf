"""Tables of a network's attachment rule: overall, by period, and without its large teams."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from collabplex._core.arrays import Ints
from collabplex._core.frames import Tables
from collabplex._core.incidence import Incidence, row_counts
from collabplex.errors import CollabplexError
from collabplex.measures.bipartite.attachment import MIN_EVENTS, Events
from collabplex.measures.bipartite.attachment_checks import check_alpha
from collabplex.measures.bipartite.periods import default_periods, only_history, period_names
from collabplex.measures.fitting.lines import Fit, fit_line, well_filled
from collabplex.networks.bipartite import Bipartite
from collabplex.networks.sizes import SMALL_TEAM
from collabplex.settings.networks import PeriodStarts, Range
from collabplex.settings.validation import validated

# In data that span fewer years than this, many careers began before the first record.
CAREER_YEARS = 50


class AttachmentTables(Tables):
    """The attachment rule of one network, as `measure_attachment` returns it.

    The rule is that an actor of degree k joins the next team with a probability proportional to
    max(k, 1)^alpha. Columns that end in ``_low`` and ``_high`` give 95% intervals. An estimate that
    the data cannot support is NaN.

    Attributes
    ----------
    overall : pandas.DataFrame
        One row for the whole network. ``alpha`` is the maximum-likelihood exponent, from so many
        ``events`` in the years from ``events_since``, and ``alpha_paper`` the slope of the paper's
        histogram. ``alpha_fixed_productivity`` is what actors with constant rates would give, and
        ``verdict_productivity`` says whether alpha is "above", "below" or "explained" by that.
        ``verdict_drift`` is "drifts" if alpha differs between the periods, and else "steady". The
        columns with ``small_teams`` in their names are without the teams of more than ten members.
        The row also counts the ``undated_teams``, and a ``note`` gives any caveat.
    periods : pandas.DataFrame
        A row for each ``period``, with its ``alpha``, ``alpha_paper`` and ``events``.
    curves : pandas.DataFrame
        The attachment rate against the degree, for each ``period`` and for "all". A row is a bin
        from ``k_min`` to ``k_max``, with its ``count`` of events and their mean degree ``k``.
        ``value`` is the paper's histogram, and ``corrected`` is the rate corrected for exposure.
        ``fitted`` marks the bins that hold enough events to enter a fit.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006), Eq. 14 and Fig. 7.
    """

    overall: pd.DataFrame
    periods: pd.DataFrame
    curves: pd.DataFrame

    FILE_NAMES = {
        "overall": "attachment",
        "periods": "attachment_periods",
        "curves": "attachment_curves",
    }


def measure_attachment(
    network: Bipartite,
    periods: Any = None,
    fit_range: Range = (3, 60),
    seed: int = 1,
) -> AttachmentTables:
    """Estimate how an actor's degree goes with their chance of joining the next team.

    The dated teams are replayed in the order of time. An event is an existing actor joining a team,
    at the degree k that they had before that date; k counts a collaborator once for each shared
    team. The exponent alpha is estimated by maximum likelihood in the rule::

        P(actor i joins) = max(k_i, 1)^alpha / sum over all actors j of max(k_j, 1)^alpha

    with the members of a team drawn without replacement. Alpha = 0 means that degree does not
    matter, and alpha = 1 is linear preferential attachment. The paper's own estimate,
    ``alpha_paper``, is the log-log slope of a histogram that adds N(t) / n_k(t) for each event,
    where n_k(t) of the N(t) actors so far have degree k. It is biased downwards at high k.

    Parameters
    ----------
    network : Bipartite
        A network from `select_ties`. Undated teams are left out, and counted. Teams before its
        ``since`` add to the degrees, but give no events.
    periods : int, str, date or a list of them, optional
        The start of each period: a year such as 2003, a string such
        as "2003-06" or "2003-06-30", or a date. By default there are at most six periods, each a
        round number of years long.
    fit_range : tuple of int, default (3, 60)
        The lowest and the highest degree for ``alpha_paper``. The highest may be None.
    seed : int
        The seed of the simulated histories.

    Returns
    -------
    AttachmentTables
        The estimates ``overall`` and by ``periods``, and the ``curves``. Alpha is NaN if there are
        fewer than 100 events, or if they do not bound it.

    Raises
    ------
    CollabplexError
        If an argument is not one of the above.

    Notes
    -----
    Alpha describes an association: actors who differ in productivity give a positive alpha even if
    degree has no effect. So it is compared with histories in which each actor keeps their first
    date and their number of teams, and joins those at a constant rate.

    Where teams share a date, degrees grow unseen within it. That bias is measured on simulations
    with the same dates, and removed. Where the data start in the middle of careers, the first years
    only add to the degrees. Neither applies to ``alpha_paper``.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).

    Pham, Sheridan and Shimodaira, PLoS ONE 10, e0137796 (2015).

    Examples
    --------
    Ann and Bo return in 2001, and Ann and Cy in 2002. Four events are too few to estimate alpha.

    >>> import collabplex
    >>> members = ["Ann|Bo", "Ann|Bo|Cy", "Ann|Cy|Di"]
    >>> papers = pd.DataFrame({"date": [2000, 2001, 2002], "members": members})
    >>> network = collabplex.select_ties(collabplex.read_teams(papers))
    >>> measure_attachment(network, periods=[2000, 2002]).periods[["period", "events", "alpha"]]
          period  events  alpha
    1  2000–2001       2    NaN
    2       2002       2    NaN
    """
    if not isinstance(network, Bipartite):
        raise CollabplexError(
            f"`network` is what `select_ties` returns, but got a {type(network).__name__}."
        )
    fit_range = validated(Range, fit_range, name="fit_range")
    dated = ~np.isnat(network.dates)
    history, dates, studied = network.history[dated], network.dates[dated], network.studied[dated]
    if periods is None:
        first_days = default_periods(dates[studied])
    else:
        first_days = sorted(set(validated(PeriodStarts, periods, name="periods")))
    if not dated.any() or dates[0] == dates[-1]:
        # Teams that all share one date have no order in time, so none of them gives events.
        first_days, studied = [], np.zeros_like(studied)
    # Period 0 is the time before the first start: it counts overall, but has no row.
    period = np.searchsorted(np.array(first_days, "datetime64[D]"), dates, side="right")
    period[~studied] = -1
    names = [None, *period_names(first_days, dates)]
    early = np.zeros_like(studied)
    # With `since`, the earlier teams are history already; half of the studied ones are always kept.
    if studied.any():
        early = only_history(history, dates) & (dates < np.sort(dates[studied])[studied.sum() // 2])
    counted = np.where(early, -1, period)

    events = Events.of(history, counted, len(names), dates)
    of_all = of_small = check_alpha(events, history.indices, seed)
    if not (small := row_counts(history) <= SMALL_TEAM).all():
        among_small = Events.of(history[small], counted[small], len(names), dates[small])
        of_small = check_alpha(among_small, history[small].indices, seed)

    alphas = [of_all.alpha, *of_all.by_period]
    tables = _tabulate(replace(events, period=period), alphas, events.counts(), names, fit_range)
    overall = tables.overall.assign(
        **of_all.columns(),
        **of_small.columns("_small_teams"),
        events_since=pd.array(
            [dates[counted >= 0][0].item().year if studied.any() else None], "Int64"
        ),
        history_teams=int((early & studied).sum()),
        undated_teams=int((~dated).sum()),
        note=_note(dates, of_all.alpha.value),
    )
    return replace(tables, overall=overall)


def attachment_tables(
    memberships: Incidence, period: Ints, names: Sequence[str | None], fit_range: Range
) -> AttachmentTables:
    """Measure the attachment rule in ties whose rows are in their exact order, as a model's are.

    `period` gives each tie's index in `names`, or -1 if the tie only adds to the degrees. A period
    whose name is None counts towards the overall estimate, but gets no row of its own.
    """
    events = Events.of(memberships, period, len(names))
    alpha, by_period = events.estimate_alpha()
    return _tabulate(events, [alpha, *by_period], events.counts(), names, fit_range)


def _tabulate(
    events: Events, alphas: list[Fit], counts: Ints, names: Sequence[str | None], fit_range: Range
) -> AttachmentTables:
    """Put the curves of `events` beside the `alphas`, which are overall and then by period."""
    overall_curve, period_curves = events.curves(alphas[0].value)
    results = zip(
        ["all", *names],
        alphas,
        [overall_curve, *period_curves],
        [counts.sum(), *counts],
        strict=True,
    )
    rows, curves = [], []
    for name, fit, curve, count in results:
        if name:
            line = fit_line(curve, *fit_range).fit
            estimates = fit.interval_columns("alpha") | line.columns("alpha_paper")
            rows.append({"period": name, **estimates, "events": count})
            curves.append(pd.DataFrame({"period": name, **curve, "fitted": well_filled(curve)}))
    table = pd.DataFrame(rows)
    return AttachmentTables(
        overall=table[:1].drop(columns="period"), periods=table[1:], curves=pd.concat(curves)
    )


def _note(dates: NDArray[np.datetime64], alpha: float) -> str:
    """Say why alpha is missing, or why it should be read with care."""
    if not len(dates):
        return "No team has a date, so the attachment rule cannot be measured."
    if dates[0] == dates[-1]:
        return "All teams share one date, so the attachment rule cannot be measured."
    if math.isnan(alpha):
        return f"There are under {MIN_EVENTS} events, or too few distinct degrees, to bound alpha."
    if dates[-1].item().year - dates[0].item().year < CAREER_YEARS:
        return (
            f"Degrees count teams from {dates[0].item().year} on. If careers began earlier, "
            "alpha can be off by 0.1 or more."
        )
    return ""
