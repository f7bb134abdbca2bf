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
    """The maximum, and the likelihood-ratio interval as far as it lies within the bounds."""
    best = minimize_scalar(lambda x: -log_likelihood(x), bounds=(lowest, highest), method="bounded")

    def excess(x: float) -> float:
        return log_likelihood(x) + float(best.fun) + _LIKELIHOOD_DROP

    low, high = (
        bound if excess(bound) > 0 else brentq(excess, bound, best.x, xtol=1e-6)
        for bound in (lowest, highest)
    )
    return Fit(float(best.x), low, high)


@dataclass(frozen=True)
class Sample:
    """The values within a range; without `k_max` the range has no end."""

    values: Floats
    counts: Ints
    k_min: int
    k_max: int | None
    share: float
    """Of all values, so that a fitted curve lies on the whole distribution."""

    @classmethod
    def of(cls, values: Ints, k_min: int, k_max: int | None = None) -> Self:
        """The part of `values` from `k_min` to `k_max`."""
        counts = np.bincount(values)[: k_max + 1 if k_max else None]
        kept = k_min + np.flatnonzero(counts[k_min:])
        return cls(kept.astype(float), counts[kept], k_min, k_max, counts[kept].sum() / len(values))

    @classmethod
    def from_mode(cls, values: Ints) -> Self:
        """The part of `values` from the commonest positive one on."""
        return cls.of(values, int(np.bincount(values, minlength=2)[1:].argmax()) + 1)

    @property
    def is_enough(self) -> bool:
        """Whether a fit would mean anything."""
        return self.counts.sum() >= MIN_SAMPLE and len(self.values) >= 3

    def fit(
        self, log_pmf: Callable[[Floats, float], Floats], lowest: float, highest: float
    ) -> FittedCurve:
        """The parameter of a family that is normalised on this range."""
        if not self.is_enough:
            return FittedCurve(note=f"fewer than {MIN_SAMPLE} values, or three distinct, in range")
        fit = maximise(
            lambda x: float((self.counts * log_pmf(self.values, x)).sum()), lowest, highest
        )
        if min(fit.value - lowest, highest - fit.value) < 1e-3:
            return FittedCurve(note=f"the likelihood has no peak between {lowest} and {highest}")
        fit = fit._replace(k_min=self.k_min, k_max=self.k_max or self.values[-1])
        return FittedCurve(fit, lambda k: self.share * np.exp(log_pmf(k, fit.value)))


def fit_power_tail(sample: Sample) -> FittedCurve:
    """The exponent of P(k) ~ k^-gamma (Clauset, Shalizi and Newman, SIAM Rev. 51, 661, 2009)."""

    def log_pmf(k: Floats, gamma: float) -> Floats:
        beyond = zeta(gamma, sample.k_max + 1) if sample.k_max else 0
        return -gamma * np.log(k) - math.log(zeta(gamma, sample.k_min) - beyond)

    return sample.fit(log_pmf, 1.01, 20)


def tail_start(values: Ints) -> int:
    """The bin edge from which a power law fits best, by the Kolmogorov-Smirnov distance."""
    distances = {}
    for k_min in bin_edges(int(values.max())).tolist():
        sample = Sample.of(values, k_min)
        if not math.isnan(gamma := fit_power_tail(sample).fit.value):
            from_here_on = np.cumsum(sample.counts[::-1])[::-1] / sample.counts.sum()
            expected = zeta(gamma, sample.values) / zeta(gamma, k_min)
            distances[k_min] = np.abs(from_here_on - expected).max()
    return min(distances, key=distances.__getitem__, default=1)


def fit_exponential(sample: Sample) -> FittedCurve:
    """The scale of P(k) ~ exp(-k / scale)."""

    def log_pmf(k: Floats, scale: float) -> Floats:
        width = sample.k_max + 1 - sample.k_min if sample.k_max else math.inf
        return (sample.k_min - k) / scale + math.log(
            math.expm1(-1 / scale) / math.expm1(-width / scale)
        )

    return sample.fit(log_pmf, 0.05, 10_000)


def fit_stretched_exponential(sample: Sample) -> FittedCurve:
    """The alpha of P(k) ~ k^-alpha exp(-mu k^(1 - alpha) / (1 - alpha)), with mu profiled out.

    Alpha = 0 is an exponential and alpha = 1 a power law.
    """
    last = sample.k_max or int(sample.values.max(initial=sample.k_min))
    support = np.arange(sample.k_min, last + 1, dtype=float)

    def log_pmf(k: Floats, alpha: float) -> Floats:
        def stretched(x: Floats) -> Floats:
            return (x ** (1 - alpha) - math.pow(sample.k_min, 1 - alpha)) / (1 - alpha)

        on_support, on_sample = stretched(support), stretched(sample.values)
        beyond, prefactor = stretched(np.array([last + 0.5]))[0], -alpha * np.log(support)

        def log_norm(mu: float) -> float:
            # Past the largest value, the sum is as good as its integral.
            rest = -math.inf if sample.k_max else -mu * beyond - math.log(mu)
            return float(np.logaddexp(logsumexp(prefactor - mu * on_support), rest))

        mean = np.average(on_sample, weights=sample.counts)
        best = minimize_scalar(
            lambda log_mu: math.exp(log_mu) * mean + log_norm(math.exp(log_mu)),
            bounds=(-25, 5),
            method="bounded",
        )
        mu = math.exp(best.x)
        return -alpha * np.log(k) - mu * stretched(k) - log_norm(mu)

    return sample.fit(log_pmf, -1, 0.99)
