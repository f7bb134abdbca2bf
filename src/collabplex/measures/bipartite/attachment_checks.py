"""What simulated histories tell of a measured alpha: its bias, and what else could explain it."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import chdtrc

from collabplex._core.arrays import Floats, Ints
from collabplex._core.seeds import random_stream
from collabplex.measures.bipartite.attachment import Events
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.significance import LEVEL, prediction_margin
from collabplex.models.productivity import redate_returns
from collabplex.models.team_growth import grow_sublinear

NOTABLE_DRIFT = 0.1
"""Periods whose alphas span less than this count as steady, however precise those are."""
_STEP = 0.05
_NORMAL_MARGIN = 1.96


def without_date_bias(
    events: Events, alpha: Fit, by_period: Sequence[Fit], seed: int
) -> tuple[Fit, list[Fit]]:
    """Correct the estimates for the growth of degrees within a date, which they cannot see.

    The same seats are filled by a known alpha and measured with the same dates. The known alpha is
    chosen to read as the data do. The error in those runs is taken off the estimates, and the
    intervals are widened as far as the runs scatter more than their own intervals allow.
    """
    if events.opens_date.all() or math.isnan(alpha.value):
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


def fixed_productivity(events: Events, members: Ints, measured: float, seed: int) -> Fit:
    """Give the alpha that would be `measured` if each actor joined ties at a constant rate.

    The interval is the range in which 95% of such histories fall.
    """
    if math.isnan(measured):
        return Fit()
    returns = (events.starts, members.astype(np.int64), events.at_start >= 0, events.opens_date)

    def redated(run: int) -> Ints:
        return redate_returns(*returns, random_stream(seed, "productivity", run))

    # These histories may read far from the data, so the first one is estimated in full.
    near = events.taken_by(redated(0)).estimate_alpha()[0].value
    runs = _runs(events)
    alphas = _estimate_runs(events, redated, range(runs), near)[0][:, 0]
    margin = prediction_margin(runs) * alphas.std(ddof=1)
    return Fit(alphas.mean(), low=alphas.mean() - margin, high=alphas.mean() + margin)


def drift(by_period: Sequence[Fit]) -> tuple[float, str]:
    """Test whether the periods share one alpha, by Cochran's Q. Give the p-value and a verdict."""
    known = np.array([fit[:3] for fit in by_period if not math.isnan(fit.value)])
    if len(known) < 2:
        return math.nan, ""
    values, lows, highs = known.T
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
