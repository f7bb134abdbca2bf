"""When a claim counts as reproduced.

A paper's number is itself the outcome of a run, so a claim's tolerance is the printed precision
plus a multiple of the scatter of one run. The obtained value and its scatter are both estimates,
so the tolerance has a range. A gap inside that range is `borderline`.
"""

import math
from typing import NamedTuple

from scipy.special import nctdtrit

SCATTERS = {"equals": 2, "within": 2, "at least": 2, "above": 1, "below": 1}
"""For each relation, how many scatters the tolerance holds.

An equality allows for 95% of runs. An inequality has to stand out from the scatter, so that no
effect at all is `differs`.
"""
CONFIDENCE = 0.99
"""For each end of the range. With 0.95, a claim at its tolerance would often get both verdicts."""


class Estimate(NamedTuple):
    """An obtained value, and the standard deviation of one run."""

    value: float = math.nan
    scatter: float = math.nan
    realisations: int | None = None
    """How many runs gave the value and the scatter; None if a table gave them."""


class Tolerance(NamedTuple):
    """A gap up to `low` is surely within the tolerance, and one over `high` surely beyond it."""

    value: float
    low: float
    high: float


def tolerance_of(relation: str, precision: float, obtained: Estimate) -> Tolerance:
    """Work out a claim's tolerance and its range.

    For n normal realisations with mean x and deviation s, (x - c) sqrt(n) / s follows a noncentral
    t distribution, whose quantiles give the range. A table's value is a single run, which can
    itself be off by two scatters.
    """
    scatters, runs = SCATTERS[relation], obtained.realisations
    if runs is None:
        ends = [scatters - 2.0, scatters + 2.0]
    else:
        root = math.sqrt(runs)
        levels = (1 - CONFIDENCE, CONFIDENCE)
        ends = [float(nctdtrit(runs - 1, scatters * root, level)) / root for level in levels]
    return Tolerance(*(precision + times * obtained.scatter for times in (scatters, *ends)))


def verdict_on(relation: str, gap: float, tolerance: Tolerance) -> str:
    """Judge a claim whose obtained value lies `gap` above the published one."""
    if math.isnan(gap) or math.isnan(tolerance.value):
        return "not measured"
    distance = {"above": gap, "below": -gap, "at least": -gap}.get(relation, abs(gap))
    # Rounded, so that 0.275 is within 0.005 of 0.27.
    distance = round(distance, 10)
    if tolerance.low < distance <= tolerance.high:
        return "borderline"
    is_beyond = distance > tolerance.high
    return "reproduced" if is_beyond == (relation in ("above", "below")) else "differs"
