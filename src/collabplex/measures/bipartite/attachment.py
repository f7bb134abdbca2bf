"""The attachment rule: how an actor's degree affects their chance of joining the next tie.

One event is one existing actor joining a tie, at the degree that they had just before. A seat is
one member's place in one tie.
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
# The sums that `_tally` keeps for each bin: events, their degrees, their N / n_k, and exposure.
_EVENTS, _DEGREES, _HISTOGRAM, _EXPOSURE = range(4)


@dataclass(frozen=True)
class Events:
    """The history of a network, as each member's degree just before they joined each tie."""

    starts: Ints
    """The index in `before` of each tie's first seat, followed by the number of seats."""
    before: Ints
    """The degree of each seat's actor before the tie, or -1 for a newcomer."""
    period: Ints
    """Each tie's period, counted from 0, or -1 for a tie that only adds to the degrees."""
    periods: int
    largest: int
    """The largest degree that any actor reaches."""

    @classmethod
    def of(cls, memberships: Incidence, period: Ints, periods: int) -> Self:
        """Replay the ties in `memberships`, whose rows must be in the order of time."""
        starts = memberships.indptr.astype(np.int64)
        before, largest = _degrees_before(starts, memberships.indices, memberships.shape[1])
        return cls(starts, before, period.astype(np.int64), periods, largest)

    def counts(self) -> Ints:
        """Count the events in each period."""
        period = np.repeat(self.period, np.diff(self.starts))
        return np.bincount(period[(self.before >= 0) & (period >= 0)], minlength=self.periods)

    def estimate_alpha(self) -> tuple[Fit, list[Fit]]:
        """Estimate alpha in the rule max(k, 1)^alpha by maximum likelihood.

        Returns the estimate from all events, and a list with the estimate from each period.
        """
        history = (self.starts, self.before, self.period, self.periods)
        # A row for each alpha, and a column for each period.
        table = np.array([_log_likelihood(*history, self._weights(alpha)) for alpha in ALPHAS])
        counts = self.counts()
        by_period = [_peak(column, count) for column, count in zip(table.T, counts, strict=True)]
        return _peak(table.sum(axis=1), counts.sum()), by_period

    def curves(self, alpha: float) -> tuple[pd.DataFrame, list[pd.DataFrame]]:
        """Bin the attachment rate T_k by degree; return the overall curve and one per period.

        The column `value` is the paper's histogram, which adds N(t) / n_k(t) for each event, where
        n_k(t) of the N(t) actors so far have degree k. It is too low at degrees that exist for only
        part of the time (Pham, Sheridan and Shimodaira, PLoS ONE 10, e0137796).

        The column `corrected` divides a bin's events by its exposure. That is the sum over all
        events of n(t) / W(t), where n(t) counts the actors in the bin, and W(t) is the total weight
        of all actors at `alpha`.
        """
        edges = bin_edges(self.largest)
        bin_of = np.searchsorted(edges, np.arange(self.largest + 1), side="right")
        weights = self._weights(0 if math.isnan(alpha) else alpha)
        sums = _tally(self.starts, self.before, self.period, self.periods, weights, bin_of)

        def curve(period_sums: Floats) -> pd.DataFrame:
            filled = np.flatnonzero(period_sums[_EVENTS, 1:])
            count, degree_sum, histogram, exposure = period_sums[:, 1 + filled]
            k_min, k_max = edges[filled], edges[filled + 1] - 1
            value = histogram / (k_max - k_min + 1) / max(period_sums[_EVENTS].sum(), 1)
            columns = {"k": degree_sum / count, "value": value, "corrected": count / exposure}
            return pd.DataFrame(
                {**columns, "count": count.astype(np.int64), "k_min": k_min, "k_max": k_max}
            )

        return curve(sums.sum(axis=0)), [curve(period_sums) for period_sums in sums]

    def _weights(self, alpha: float) -> Floats:
        """Return max(k, 1)^alpha for each degree k from 0 to the largest."""
        return np.asarray(np.arange(self.largest + 1.0).clip(1) ** alpha)


def _peak(log_likelihood: Floats, events: int) -> Fit:
    """Locate the maximum of a log-likelihood that is given at each of `ALPHAS`.

    The fit is empty if there are too few events, or if its interval reaches an end of `ALPHAS`.
    """
    if events < MIN_EVENTS:
        return Fit()
    spline = CubicSpline(ALPHAS, log_likelihood - log_likelihood.max())
    fit = maximise(lambda alpha: float(spline(alpha)), ALPHAS[0], ALPHAS[-1])
    return fit if ALPHAS[0] < fit.low and fit.high < ALPHAS[-1] else Fit()


@kernel
def _degrees_before(starts: Ints, members: Ints, actors: int) -> tuple[Ints, int]:
    """Return each seat's degree before its tie (-1 for a newcomer), and the largest degree."""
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
    """Compute the log-likelihood of each period's events, given the weight of each degree.

    A tie's d existing members are drawn without replacement, in an unknown order. In Efron's
    approximation they add sum(log w_i) - sum(log(W - j D / d) for j = 0, ..., d - 1), where the w_i
    are their weights, D is the sum of those, and W is the total weight of all actors so far.
    """
    result = np.zeros(periods)
    log_weights = np.log(weights)
    total_weight = 0.0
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
                term -= math.log(total_weight - earlier * drawn_weight / drawn)
            result[period[tie]] += term
        total_weight += new_weight - drawn_weight
    return result


@kernel
def _tally(
    starts: Ints, before: Ints, period: Ints, periods: int, weights: Floats, bin_of: Ints
) -> Floats:
    """Replay the ties, and add up the four sums behind `Events.curves`.

    The result is indexed by period, by sum (`_EVENTS` to `_EXPOSURE`), and by bin. Bin 0 holds the
    degree 0.
    """
    sums = np.zeros((periods, 4, bin_of[-1] + 1))
    with_degree = np.zeros(len(weights), np.int64)
    in_bin = np.zeros(bin_of[-1] + 1, np.int64)
    actors, total_weight = 0, 0.0
    for tie in range(len(period)):
        seats = before[starts[tie] : starts[tie + 1]]
        if period[tie] >= 0:
            period_sums, drawn = sums[period[tie]], 0
            for k in seats:
                if k >= 0:
                    drawn += 1
                    period_sums[_EVENTS, bin_of[k]] += 1
                    period_sums[_DEGREES, bin_of[k]] += k
                    period_sums[_HISTOGRAM, bin_of[k]] += actors / with_degree[k]
            if drawn:
                for index in range(len(in_bin)):
                    period_sums[_EXPOSURE, index] += drawn * in_bin[index] / total_weight
        for k in seats:
            if k >= 0:
                with_degree[k] -= 1
                in_bin[bin_of[k]] -= 1
                total_weight -= weights[k]
            else:
                actors += 1
            after = max(k, 0) + len(seats) - 1
            with_degree[after] += 1
            in_bin[bin_of[after]] += 1
            total_weight += weights[after]
    return sums
