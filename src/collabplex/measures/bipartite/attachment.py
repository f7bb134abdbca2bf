"""The attachment rule: how an actor's degree sways the chance of joining the next tie.

One event is one existing actor joining a tie, at the degree that they had just before.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from collabplex._core.arrays import Floats, Ints
from collabplex._core.incidence import Incidence
from collabplex._core.kernels import kernel
from collabplex.measures.fitting.binning import bin_edges
from collabplex.measures.fitting.likelihood import maximise
from collabplex.measures.fitting.lines import Fit

MIN_EVENTS = 100
# The log-likelihood is smooth in alpha, so a spline through these gives it everywhere.
ALPHAS = np.linspace(-1, 2.5, 29)


@dataclass(frozen=True)
class Events:
    """Ties in the order of time, with each seat's degree before it; -1 for a newcomer."""

    starts: Ints
    before: Ints
    period: Ints
    """Of each tie, from 0; -1 for a tie that only adds to the degrees."""
    periods: int
    largest: int

    @classmethod
    def of(cls, memberships: Incidence, period: Ints, periods: int) -> Self:
        """The events of ties whose rows are in the order of time."""
        starts = memberships.indptr.astype(np.int64)
        before, largest = _degrees_before(starts, memberships.indices, memberships.shape[1])
        return cls(starts, before, period.astype(np.int64), periods, largest)

    def counts(self) -> Ints:
        """The events in each period."""
        period = np.repeat(self.period, np.diff(self.starts))
        return np.bincount(period[(self.before >= 0) & (period >= 0)], minlength=self.periods)

    def estimate_alpha(self) -> tuple[Fit, list[Fit]]:
        """The maximum-likelihood exponent of max(k, 1)^alpha, overall and in each period."""
        table = np.array(
            [
                _log_likelihood(
                    self.starts, self.before, self.period, self.periods, self._weights(alpha)
                )
                for alpha in ALPHAS
            ]
        )
        counts = self.counts()
        by_period = [_peak(column, count) for column, count in zip(table.T, counts, strict=True)]
        return _peak(table.sum(axis=1), counts.sum()), by_period

    def curves(self, alpha: float) -> tuple[pd.DataFrame, list[pd.DataFrame]]:
        """Binned T_k, overall and in each period: the paper's `value`, and the `corrected` one.

        The paper's histogram adds N(t) / n_k(t) for each event, so it reads low at degrees that
        exist for only part of the time (Pham, Sheridan and Shimodaira, PLoS ONE 10, e0137796).
        The corrected curve divides a bin's events by its exposure: the sum over all events of
        n_k(t) / W(t), with W the actors' total weight at `alpha`.
        """
        edges = bin_edges(self.largest)
        bin_of = np.searchsorted(edges, np.arange(self.largest + 1), side="right")
        weights = self._weights(0 if math.isnan(alpha) else alpha)
        sums = _tally(self.starts, self.before, self.period, self.periods, weights, bin_of)

        def curve(period_sums: Floats) -> pd.DataFrame:
            filled = np.flatnonzero(period_sums[0, 1:])
            count, k, histogram, exposure = period_sums[:, 1 + filled]
            k_min, k_max = edges[filled], edges[filled + 1] - 1
            value = histogram / (k_max - k_min + 1) / max(period_sums[0].sum(), 1)
            columns = {"k": k / count, "value": value, "corrected": count / exposure}
            return pd.DataFrame(
                {**columns, "count": count.astype(np.int64), "k_min": k_min, "k_max": k_max}
            )

        return curve(sums.sum(axis=0)), [curve(period_sums) for period_sums in sums]

    def _weights(self, alpha: float) -> Floats:
        return np.asarray(np.arange(self.largest + 1.0).clip(1) ** alpha)


def _peak(log_likelihood: Floats, events: int) -> Fit:
    """No estimate from too few events, or where the interval has no end within `ALPHAS`."""
    if events < MIN_EVENTS:
        return Fit()
    spline = CubicSpline(ALPHAS, log_likelihood - log_likelihood.max())
    fit = maximise(lambda alpha: float(spline(alpha)), ALPHAS[0], ALPHAS[-1])
    return fit if ALPHAS[0] < fit.low and fit.high < ALPHAS[-1] else Fit()


@kernel
def _degrees_before(starts: Ints, members: Ints, actors: int) -> tuple[Ints, int]:
    degree = np.full(actors, -1, np.int64)
    before = np.empty(len(members), np.int64)
    largest = 1
    for tie in range(len(starts) - 1):
        gain = starts[tie + 1] - starts[tie] - 1
        for seat in range(starts[tie], starts[tie + 1]):
            before[seat] = degree[members[seat]]
            degree[members[seat]] = max(before[seat], 0) + gain
            largest = max(largest, degree[members[seat]])
    return before, largest


@kernel
def _log_likelihood(
    starts: Ints, before: Ints, period: Ints, periods: int, weights: Floats
) -> Floats:
    """Members are drawn without replacement, in an unknown order: Efron's approximation."""
    result = np.zeros(periods)
    log_weights = np.log(weights)
    total = 0.0
    for tie in range(len(period)):
        seats = before[starts[tie] : starts[tie + 1]]
        drawn, drawn_weight, new_weight, term = 0, 0.0, 0.0, 0.0
        for k in seats:
            new_weight += weights[max(k, 0) + len(seats) - 1]
            if k >= 0:
                drawn += 1
                drawn_weight += weights[k]
                term += log_weights[k]
        if period[tie] >= 0:
            for earlier in range(drawn):
                term -= math.log(total - earlier * drawn_weight / drawn)
            result[period[tie]] += term
        total += new_weight - drawn_weight
    return result


@kernel
def _tally(
    starts: Ints, before: Ints, period: Ints, periods: int, weights: Floats, bin_of: Ints
) -> Floats:
    """For each period and bin: events, their degrees, their N / n_k, and the exposure."""
    sums = np.zeros((periods, 4, bin_of[-1] + 1))
    with_degree = np.zeros(len(weights), np.int64)
    in_bin = np.zeros(bin_of[-1] + 1, np.int64)
    actors, total = 0, 0.0
    for tie in range(len(period)):
        seats = before[starts[tie] : starts[tie + 1]]
        if period[tie] >= 0:
            own, drawn = sums[period[tie]], 0
            for k in seats:
                if k >= 0:
                    drawn += 1
                    own[0, bin_of[k]] += 1
                    own[1, bin_of[k]] += k
                    own[2, bin_of[k]] += actors / with_degree[k]
            for index in range(len(in_bin) if drawn else 0):
                own[3, index] += drawn * in_bin[index] / total
        for k in seats:
            if k >= 0:
                with_degree[k] -= 1
                in_bin[bin_of[k]] -= 1
                total -= weights[k]
            actors += k < 0
            after = max(k, 0) + len(seats) - 1
            with_degree[after] += 1
            in_bin[bin_of[after]] += 1
            total += weights[after]
    return sums
