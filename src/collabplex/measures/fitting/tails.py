"""Which form the tail of a distribution has: where each starts, and whether it holds from there.

Clauset, Shalizi and Newman, SIAM Rev. 51, 661 (2009). Vuong, Econometrica 57, 307 (1989).
"""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import chdtrc, ndtr

from collabplex._core.arrays import Floats, Ints
from collabplex.measures.fitting.binning import bin_edges
from collabplex.measures.fitting.likelihood import (
    Sample,
    fit_exponential,
    fit_lognormal,
    fit_power_tail,
)
from collabplex.measures.fitting.lines import MIN_BIN_COUNT

FORMS = {"power_law": ("gamma",), "exponential": ("scale",), "lognormal": ("mu", "sigma")}
"""The forms, with the names of their parameters."""
LEVEL = 0.05
# Over less than a factor of ten, any smooth decay passes for a power law.
LEAST_POWER_LAW_SPAN = 10
# Beyond this sigma a lognormal is a power law in all but name, and its parameters mean nothing.
_WIDEST_LOGNORMAL = 10
# Pearson's test has at most this many cells, and each expects at least so many values.
_CELLS = 20
_LEAST_EXPECTED = 5


@dataclass(frozen=True)
class Tail:
    """One of the `FORMS`, fitted to a sample by maximum likelihood."""

    form: str
    sample: Sample
    parameters: tuple[float, ...]

    @classmethod
    def fit(cls, form: str, sample: Sample) -> Self | None:
        """Fit a form, or give None if the sample is too small or the likelihood has no peak."""
        if not sample.is_enough:
            return None
        if form == "lognormal":
            return cls(form, sample, fit_lognormal(sample))
        value = {"power_law": fit_power_tail, "exponential": fit_exponential}[form](
            sample
        ).fit.value
        return None if math.isnan(value) else cls(form, sample, (value,))

    @property
    def is_power_law(self) -> bool:
        """Whether this is a power law, or a lognormal so wide that it has become one."""
        is_wide = self.form == "lognormal" and self.parameters[1] > _WIDEST_LOGNORMAL
        return is_wide or self.form == "power_law"

    def log_pmf(self, k: Floats) -> Floats:
        """Give the fitted log P(k), normalised on the sample's range."""
        return np.asarray(getattr(self.sample, self.form)(k, *self.parameters))

    def ks_distance(self) -> float:
        """Compute the largest gap between the observed and the fitted cumulative distribution.

        Every whole number counts, since the gap is often widest just before an observed value.
        """
        observed, expected = self._counts()
        return float(np.abs(np.cumsum(observed - expected)).max() / observed.sum())

    def p_value(self) -> float:
        """Test the fit by Pearson's chi-squared on logarithmic cells; NaN if they are too few."""
        observed, expected = self._counts()
        total, first = observed.sum(), self.sample.k_min
        edges = np.geomspace(first, first + len(observed), _CELLS + 1)[1:]
        ends = np.unique(np.maximum(np.round(edges).astype(np.int64) - first - 1, 0))
        up_to = np.cumsum([observed, expected], axis=1)
        # Thin cells join the next. The last is open, so that a tail which stops early costs.
        cuts = [np.zeros(2)]
        for cut in up_to[:, ends].T:
            if min(cut[1] - cuts[-1][1], total - cut[1]) >= _LEAST_EXPECTED:
                cuts.append(cut)
        found, due = np.diff([*cuts, np.full(2, total)], axis=0).T
        freedom = len(due) - 1 - len(self.parameters)
        return float(chdtrc(freedom, ((found - due) ** 2 / due).sum())) if freedom > 0 else math.nan

    def against(self, rival: Self) -> tuple[float, float]:
        """Give Vuong's normalised log-likelihood ratio against a fit to the same sample, and its p.

        A positive ratio speaks for this form. The p-value is two-sided.
        """
        values, counts = self.sample.values, self.sample.counts
        gains = self.log_pmf(values) - rival.log_pmf(values)
        mean = np.average(gains, weights=counts)
        variance = np.average((gains - mean) ** 2, weights=counts)
        ratio = float(mean * math.sqrt(counts.sum() / variance)) if variance else 0.0
        return ratio, float(2 * ndtr(-abs(ratio)))

    def _counts(self) -> tuple[Floats, Floats]:
        """Give the observed and the expected count of each whole number, up to the largest."""
        sample = self.sample
        observed = np.bincount(sample.values.astype(np.int64) - sample.k_min, sample.counts)
        k = sample.k_min + np.arange(len(observed), dtype=float)
        return observed.astype(float), sample.counts.sum() * np.exp(self.log_pmf(k))


def tail_start(values: Ints, form: str = "power_law", k_max: int | None = None) -> int:
    """Return the bin edge from which one of the `FORMS` fits the tail of `values` best.

    The best fit has the smallest Kolmogorov-Smirnov distance. If no tail can be fitted, the result
    is 1. `k_max` is where the values were cut off, if they were.
    """
    # Just below a cut there are so few whole numbers that any form fits them.
    last = k_max // 2 if k_max else math.inf
    distances = {
        k_min: tail.ks_distance()
        for k_min in bin_edges(int(values.max())).tolist()
        if k_min <= last and (tail := Tail.fit(form, Sample.of(values, k_min, k_max)))
    }
    return min(distances, key=distances.__getitem__, default=1)


def judge_tail(form: str, sample: Sample) -> dict[str, Any]:
    """Fit one form to a sample, test it, and compare it with the other forms on the same range.

    The result is a row of the table of tails. Its `verdict` is the first of these that applies:

    - "untested": there are too few values for a fit.
    - "rejected": the fit fails Pearson's test, or another form is significantly more likely.
    - "untested": there are too few cells for Pearson's test.
    - "too_short": a power law that spans less than a factor of ten, outliers aside.
    - "favoured": it is significantly more likely than both other forms.
    - "plausible": it passes, but another form may do as well.
    """
    tail = Tail.fit(form, sample)
    if not tail:
        note = "the likelihood has no peak" if sample.is_enough else "too few values"
        return {"verdict": "untested", "note": note}
    row: dict[str, Any] = {
        "k_min": sample.k_min,
        "k_max": int(sample.values[-1]),
        "count": int(sample.counts.sum()),
        "share": sample.share,
        "ks_distance": tail.ks_distance(),
        "p_value": tail.p_value(),
    }
    notes = []
    if form == "lognormal" and tail.is_power_law:
        notes.append("so wide that it is in effect a power law")
    else:
        row |= dict(zip(FORMS[form], tail.parameters, strict=True))
    better: list[str] = []
    worse: list[str] = []
    for other in FORMS:
        if other != form and (rival := Tail.fit(other, sample)):
            ratio, p_value = tail.against(rival)
            row |= {f"ratio_{other}": ratio, f"p_{other}": p_value}
            # Two power laws differ only in how they round to whole numbers.
            if p_value < LEVEL and not (tail.is_power_law and rival.is_power_law):
                (worse if ratio > 0 else better).append(other.replace("_", " "))
    if row["p_value"] < LEVEL:
        notes.append("the values depart from it")
    if better:
        notes.append(f"less likely than the {' and the '.join(better)}")

    if row["p_value"] < LEVEL or better:
        verdict = "rejected"
    elif math.isnan(row["p_value"]):
        verdict = "untested"
        notes.append("too few distinct values for a test")
    elif form == "power_law" and _reach(sample) < LEAST_POWER_LAW_SPAN * sample.k_min:
        verdict = "too_short"
        notes.append("it spans less than a factor of ten")
    else:
        verdict = "favoured" if len(worse) == len(FORMS) - 1 else "plausible"
    return row | {"verdict": verdict, "note": "; ".join(notes)}


def _reach(sample: Sample) -> float:
    """Give the fifth largest value, so that one outlier does not make a long tail."""
    from_the_top = np.cumsum(sample.counts[::-1])
    return float(sample.values[::-1][np.searchsorted(from_the_top, MIN_BIN_COUNT)])
