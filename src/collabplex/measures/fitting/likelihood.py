"""Maximum-likelihood fits to distributions of whole numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import brentq, minimize, minimize_scalar
from scipy.special import log_ndtr, logsumexp, zeta

from collabplex._core.arrays import Floats, Ints
from collabplex.measures.fitting.lines import Fit, FittedCurve

MIN_SAMPLE = 50
# Half of the 95% point of chi-squared with one degree of freedom.
_LIKELIHOOD_DROP = 1.9207
_LEAST_CURVATURE = 2e-4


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

    @property
    def is_enough(self) -> bool:
        """Whether there are enough values, and enough distinct ones, to fit a distribution."""
        return self.counts.sum() >= MIN_SAMPLE and len(self.values) >= 3

    def power_law(self, k: Floats, gamma: float) -> Floats:
        """Give log P(k) for P(k) ~ k^-gamma on the sample's range."""
        beyond = zeta(gamma, self.k_max + 1) if self.k_max else 0
        return -gamma * np.log(k) - math.log(zeta(gamma, self.k_min) - beyond)

    def exponential(self, k: Floats, scale: float) -> Floats:
        """Give log P(k) for P(k) ~ exp(-k / scale) on the sample's range."""
        width = self.k_max + 1 - self.k_min if self.k_max else math.inf
        first_probability = math.expm1(-1 / scale) / math.expm1(-width / scale)
        return (self.k_min - k) / scale + math.log(first_probability)

    def lognormal(self, k: Floats, mu: float, sigma: float) -> Floats:
        """Give log P(k) on the sample's range, if k is a lognormal number that was rounded."""
        # The last entry is the whole range, which normalises the others.
        low, high = np.append(k, self.k_min) - 0.5, np.append(k, self.k_max or math.inf) + 0.5
        masses = _log_normal_between((np.log(low) - mu) / sigma, (np.log(high) - mu) / sigma)
        return np.asarray(masses[:-1] - masses[-1])

    def fit(
        self, log_pmf: Callable[[Floats, float], Floats], lowest: float, highest: float
    ) -> FittedCurve:
        """Fit a distribution with one parameter, which lies from `lowest` to `highest`.

        `log_pmf(k, parameter)` is the log-probability of k, normalised on the sample's range. If
        the sample is too small or the likelihood peaks at a bound, the result holds only a note.
        """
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
    """Estimate gamma in the discrete power law P(k) ~ k^-gamma, by maximum likelihood.

    The Hurwitz zeta function normalises P(k) on the sample's range. See Clauset, Shalizi and
    Newman, SIAM Rev. 51, 661 (2009).
    """
    return sample.fit(sample.power_law, 1.01, 20)


def fit_exponential(sample: Sample) -> FittedCurve:
    """Estimate the scale in P(k) ~ exp(-k / scale), by maximum likelihood."""
    return sample.fit(sample.exponential, 0.05, 10_000)


def fit_lognormal(sample: Sample) -> tuple[float, float]:
    """Estimate mu and sigma of a lognormal that is rounded to whole numbers.

    As sigma grows, a lognormal's tail turns into a power law. Where the likelihood rises all the
    way there, the search stops at a sigma of about 70 times the spread of log k.
    """
    logs = np.log(sample.values)
    mean = float(np.average(logs, weights=sample.counts))
    spread = math.sqrt(np.average((logs - mean) ** 2, weights=sample.counts))
    weights = sample.counts / sample.counts.sum()

    # In mu and sigma the likelihood has a long, bent ridge. In the slope and the curvature of the
    # log-density against the standardised log k, it has a plain peak.
    def mu_and_sigma(point: Floats) -> tuple[float, float]:
        slope, curvature = point[0], _LEAST_CURVATURE + point[1] ** 2
        return mean + spread * slope / curvature, spread / math.sqrt(curvature)

    def loss(point: Floats) -> float:
        return -float((weights * sample.lognormal(sample.values, *mu_and_sigma(point))).sum())

    simplex = np.array([[0, 1], [-1, 0.5], [-0.5, 1.2]], np.float64)
    best = minimize(
        loss,
        simplex[0],
        method="Nelder-Mead",
        options={"initial_simplex": simplex, "fatol": 1e-9},
    )
    return mu_and_sigma(best.x)


def _log_normal_between(low: Floats, high: Floats) -> Floats:
    """Give the log-probability that a standard normal number lies between `low` and `high`."""
    # Mirroring into the left tail avoids the difference of two numbers near 1.
    low, high = np.where(low > 0, -high, low), np.where(low > 0, -low, high)
    up_to_high = log_ndtr(high)
    return np.asarray(up_to_high + np.log(-np.expm1(log_ndtr(low) - up_to_high)))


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
