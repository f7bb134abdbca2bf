"""What simulated histories tell of a measured alpha: its bias, and what else could explain it."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import chdtrc

from collabplex._core.arrays import Floats, Ints
from collabplex._core.seeds import random_stream
from collabplex.measures.bipartite.attachment import Events
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.significance import LEVEL, prediction, prediction_margin
from collabplex.models.productivity import redate_returns
from collabplex.models.team_growth import grow_sublinear

NOTABLE_DRIFT = 0.1
"""Periods whose alphas span less than this count as steady, however precise those are."""
_STEP = 0.05
_NORMAL_MARGIN = 1.96


class CheckedAlpha(NamedTuple):
    """Alpha overall and by period, beside the alpha that `fixed_productivity` would give."""

    alpha: Fit
    by_period: list[Fit]
    fixed_productivity: Fit

    def columns(self, suffix: str = "") -> dict[str, Any]:
        """Give the estimates and the verdicts as table columns, whose names end in `suffix`."""
        alpha, null = self.alpha.value, self.fixed_productivity
        verdict = "above" if alpha > null.high else "below" if alpha < null.low else "explained"
        # Period 0 is the time before the first one, and has no row.
        periods = [fit for fit in self.by_period[1:] if not math.isnan(fit.value)]
        p_value, drift = _drift(periods)
        return {
            **self.alpha.interval_columns(f"alpha{suffix}"),
            **null.interval_columns(f"alpha_fixed_productivity{suffix}"),
            f"verdict_productivity{suffix}": "" if math.isnan(alpha - null.value) else verdict,
            f"verdict_drift{suffix}": drift,
            f"p_value_drift{suffix}": p_value,
            f"alpha_lowest_period{suffix}": min(periods, default=Fit()).value,
            f"alpha_highest_period{suffix}": max(periods, default=Fit()).value,
        }


def check_alpha(events: Events, members: Ints, seed: int) -> CheckedAlpha:
    """Estimate alpha from the `events` that these `members` of the seats make, and check it."""
    measured, by_period = events.estimate_alpha()
    if math.isnan(measured.value):
        return CheckedAlpha(measured, [Fit()] * len(by_period), Fit())
    alpha, by_period = _without_date_bias(events, measured, by_period, seed)
    # The null is measured as the data are, so it takes the same correction.
    null = _fixed_productivity(events, members, seed)
    return CheckedAlpha(
        alpha, by_period, Fit(*(x + alpha.value - measured.value for x in null[:3]))
    )


def _without_date_bias(
    events: Events, alpha: Fit, by_period: Sequence[Fit], seed: int
) -> tuple[Fit, list[Fit]]:
    """Correct the estimates for the growth of degrees within a date, which they cannot see.

    The same seats are filled by a known alpha and measured with the same dates. The known alpha is
    chosen to read as the data do. The error in those runs is taken off the estimates, and the
    intervals are widened as far as the runs scatter more than their own intervals allow.
    """
    if events.opens_date.all():
        return alpha, list(by_period)

    def regrow(planted: float, runs: range) -> tuple[Floats, Floats]:
        def members(run: int) -> Ints:
            stream = random_stream(seed, "date bias", run)
            return grow_sublinear(events.starts, events.before < 0, planted, 0.0, stream)

        estimates, errors = _estimate_runs(events, members, runs, alpha.value)
        return estimates - planted, errors

    runs = _runs(events)
    first_bias = regrow(alpha.value, range(runs, runs + 2))[0][:, 0].mean()
    biases, errors = regrow(alpha.value - float(np.nan_to_num(first_bias)), range(runs))
    widening = prediction_margin(runs) * (biases.std(axis=0, ddof=1) / errors.mean(axis=0))
    corrected = [
        Fit(fit.value - bias, *(fit.value - bias + factor * (end - fit.value) for end in fit[1:3]))
        for fit, bias, factor in zip(
            [alpha, *by_period], biases.mean(axis=0), widening / _NORMAL_MARGIN, strict=True
        )
    ]
    return corrected[0], corrected[1:]


def _fixed_productivity(events: Events, members: Ints, seed: int) -> Fit:
    """Give the alpha that would be measured if each actor joined ties at a constant rate.

    The interval is the range in which 95% of such histories fall.
    """
    returns = (events.starts, members.astype(np.int64), events.at_start >= 0, events.opens_date)

    def redated(run: int) -> Ints:
        return redate_returns(*returns, random_stream(seed, "productivity", run))

    # These histories may read far from the data, so the first one is estimated in full.
    near = events.taken_by(redated(0)).estimate_alpha()[0].value
    runs = _runs(events)
    return prediction(_estimate_runs(events, redated, range(runs), near)[0][:, 0].tolist())


def _drift(by_period: Sequence[Fit]) -> tuple[float, str]:
    """Test whether the periods share one alpha, by Cochran's Q. Give the p-value and a verdict."""
    if len(by_period) < 2:
        return math.nan, ""
    values, lows, highs = np.array(by_period).T[:3]
    weights = (2 * _NORMAL_MARGIN / (highs - lows)) ** 2
    q = (weights * (values - np.average(values, weights=weights)) ** 2).sum()
    p_value = float(chdtrc(len(values) - 1, q))
    return p_value, "drifts" if p_value <= LEVEL and np.ptp(values) > NOTABLE_DRIFT else "steady"


def _runs(events: Events) -> int:
    """Choose how many histories to simulate. Large ones cost more and vary less."""
    return 20 if len(events.before) < 500_000 else 6


def _estimate_runs(
    events: Events, members: Callable[[int], Ints], runs: range, near: float
) -> tuple[Floats, Floats]:
    """Estimate alpha and its standard error with other actors on the seats, given a value `near`.

    One step of Newton's method is enough from there. Each result has a row for each run, and a
    column for all events and then for each period.
    """
    alphas = near + _STEP * np.array([-1, 0, 1])
    table = np.array([events.taken_by(members(run)).log_likelihood(alphas) for run in runs])
    table = np.concatenate([table.sum(axis=2, keepdims=True), table], axis=2)
    below, middle, above = table.transpose(1, 0, 2)
    information = (2 * middle - below - above) / _STEP**2
    information[~(information > 1e-6)] = np.nan
    return near + (above - below) / (2 * _STEP) / information, information**-0.5
