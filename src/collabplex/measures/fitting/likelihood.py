"""Maximum-likelihood fits to distributions of whole numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import brentq, minimize_scalar
from scipy.special import logsumexp, zeta

from collabplex._core.arrays import Floats, Ints
from collabplex.measures.fitting.binning import bin_edges
from collabplex.measures.fitting.lines import Fit, FittedCurve

MIN_SAMPLE = 50
# Half of the 95% point of chi-squared with one degree of freedom.
_LIKELIHOOD_DROP = 1.9207


def maximise(log_likelihood: Callable[[float], float], lowest: float, highest: float) -> Fit:
    """Find the parameter from `lowest` to `highest` that maximises `log_likelihood`.

    The 95% likelihood-ratio interval holds the parameters whose log-likelihood is within 1.92 of
    the maximum. It is cut off at the two bounds.
    """
    best = minimize_scalar(lambda x: -log_likelihood(x), bounds=(lowest, highest), method="bounded")

    def excess(x: float) -> float:
        return log_likelihood(x) + float(best.fun) + _LIKELIHOOD_DROP

    def interval_end(bound: float) -> float:
        return bound if excess(bound) > 0 else brentq(excess, bound, best.x, xtol=1e-6)

    return Fit(float(best.x), low=interval_end(lowest), high=interval_end(highest))


@dataclass(frozen=True)
class Sample:
    """The distinct `values` from `k_min` to `k_max`, with their `counts`, ready to be fitted.

    If `k_max` is None, the range has no upper end.
    """

    values: Floats
    counts: Ints
    k_min: int
    k_max: int | None
    share: float
    """The share of all values that are in range. It scales a fit to the whole distribution."""

    @classmethod
    def of(cls, values: Ints, k_min: int, k_max: int | None = None) -> Self:
        """Count the `values` that lie from `k_min` to `k_max`, both included."""
        counts = np.bincount(values)[: k_max + 1 if k_max else None]
        kept = k_min + np.flatnonzero(counts[k_min:])
        return cls(kept.astype(float), counts[kept], k_min, k_max, counts[kept].sum() / len(values))

    @classmethod
    def from_mode(cls, values: Ints) -> Self:
        """Count the `values` from the most common positive one upwards."""
        return cls.of(values, int(np.bincount(values, minlength=2)[1:].argmax()) + 1)

    def fit(
        self, log_pmf: Callable[[Floats, float], Floats], lowest: float, highest: float
    ) -> FittedCurve:
        """Fit a distribution with one parameter, which lies from `lowest` to `highest`.

        `log_pmf(k, parameter)` is the log-probability of k, normalised on the sample's range. If
        the sample is too small or the likelihood peaks at a bound, the result holds only a note.
        """
        if self.counts.sum() < MIN_SAMPLE or len(self.values) < 3:
            return FittedCurve(note=f"fewer than {MIN_SAMPLE} values, or three distinct, in range")
        fit = maximise(
            lambda x: float((self.counts * log_pmf(self.values, x)).sum()), lowest, highest
        )
        if min(fit.value - lowest, highest - fit.value) < 1e-3:
            return FittedCurve(note=f"the likelihood has no peak between {lowest} and {highest}")
        fit = fit._replace(k_min=self.k_min, k_max=self.k_max or self.values[-1])
        return FittedCurve(fit, lambda k: self.share * np.exp(log_pmf(k, fit.value)))


def fit_power_tail(sample: Sample) -> FittedCurve:
    """Estimate gamma in the discrete power law P(k) ~ k^-gamma, by maximum likelihood.

    The Hurwitz zeta function normalises P(k) on the sample's range. See Clauset, Shalizi and
    Newman, SIAM Rev. 51, 661 (2009).
    """

    def log_pmf(k: Floats, gamma: float) -> Floats:
        beyond = zeta(gamma, sample.k_max + 1) if sample.k_max else 0
        return -gamma * np.log(k) - math.log(zeta(gamma, sample.k_min) - beyond)

    return sample.fit(log_pmf, 1.01, 20)


def tail_start(values: Ints) -> int:
    """Return the bin edge from which a power law fits the tail of `values` best.

    The best fit has the smallest Kolmogorov-Smirnov distance, which is the largest gap between the
    observed and the fitted share of values at or above an observed k. If no tail can be fitted, the
    result is 1.
    """
    distances = {}
    for k_min in bin_edges(int(values.max())).tolist():
        sample = Sample.of(values, k_min)
        gamma = fit_power_tail(sample).fit.value
        if not math.isnan(gamma):
            observed = np.cumsum(sample.counts[::-1])[::-1] / sample.counts.sum()
            expected = zeta(gamma, sample.values) / zeta(gamma, k_min)
            distances[k_min] = np.abs(observed - expected).max()
    return min(distances, key=distances.__getitem__, default=1)


def fit_exponential(sample: Sample) -> FittedCurve:
    """Estimate the scale in P(k) ~ exp(-k / scale), by maximum likelihood."""

    def log_pmf(k: Floats, scale: float) -> Floats:
        width = sample.k_max + 1 - sample.k_min if sample.k_max else math.inf
        first_probability = math.expm1(-1 / scale) / math.expm1(-width / scale)
        return (sample.k_min - k) / scale + math.log(first_probability)

    return sample.fit(log_pmf, 0.05, 10_000)


def fit_stretched_exponential(sample: Sample) -> FittedCurve:
    """Estimate alpha in P(k) ~ k^-alpha exp(-mu k^(1 - alpha) / (1 - alpha)).

    This is a profile likelihood: each alpha is scored with the mu that suits it best. Alpha = 0
    gives an exponential, and alpha = 1 a power law.
    """
    last = sample.k_max or int(sample.values.max(initial=sample.k_min))
    support = np.arange(sample.k_min, last + 1, dtype=float)

    def log_pmf(k: Floats, alpha: float) -> Floats:
        def stretched(x: Floats) -> Floats:
            return (x ** (1 - alpha) - math.pow(sample.k_min, 1 - alpha)) / (1 - alpha)

        on_support, on_sample = stretched(support), stretched(sample.values)
        beyond = stretched(np.array([last + 0.5]))[0]
        log_prefactor = -alpha * np.log(support)

        def log_norm(mu: float) -> float:
            # Past the largest value, an integral approximates the rest of the sum.
            rest = -math.inf if sample.k_max else -mu * beyond - math.log(mu)
            return float(np.logaddexp(logsumexp(log_prefactor - mu * on_support), rest))

        mean = np.average(on_sample, weights=sample.counts)
        best = minimize_scalar(
            lambda log_mu: math.exp(log_mu) * mean + log_norm(math.exp(log_mu)),
            bounds=(-25, 5),
            method="bounded",
        )
        mu = math.exp(best.x)
        return -alpha * np.log(k) - mu * stretched(k) - log_norm(mu)

    return sample.fit(log_pmf, -1, 0.99)
