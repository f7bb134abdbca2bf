"""Whether a bipartite model fits: could the data be one more of its realisations?"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from collabplex.calibration.ranking import DISTANCE_CURVES, Curves, distance, scored_curves
from collabplex.models.bipartite import Model

CHECKED_REALISATIONS = (8, 20)
"""The networks for a first check, and for a sharper one. With fewer, most models would pass."""
# Distances are skewed even as logarithms, so a true model misses about five times as often as this.
_LEVEL = 0.01
# Parameters come from a grid, so on a large network even the true model is slightly off.
_TOLERANCE = math.log10(1.1)


class CurveCheck(NamedTuple):
    """The data's `distance` from a model on one curve, and the `limit` up to which it fits."""

    curve: str
    distance: float
    scatter: float
    limit: float
    verdict: str


def check_curves(data: Curves, model: Model, realisations: Sequence[Curves]) -> list[CurveCheck]:
    """Check each curve that the data fill and that the model does not copy.

    Each realisation has a mean distance from the others, and `scatter` is the mean of those. A
    curve misses if the data's mean distance is beyond their one-sided Student prediction limit, on
    a logarithmic scale and with Bonferroni's correction, and if it also exceeds the scatter, in
    quadrature, by over 10%.
    """
    names = scored_curves(data, [c for c in DISTANCE_CURVES if c not in model.copied_curves])
    grown = realisations[: CHECKED_REALISATIONS[-1]]
    checks = []
    for name in names:
        found = pd.Series([distance(data, one, name) for one in grown]).mean()
        pairs = [[math.nan if a is b else distance(a, b, name) for b in grown] for a in grown]
        own = pd.DataFrame(pairs).mean(axis="columns").dropna().to_numpy()
        if len(own) < 3:
            checks.append(CurveCheck(name, found, math.nan, math.nan, "untested"))
            continue
        logs, scatter = np.log(np.maximum(own, 1e-9)), float(own.mean())
        student = stdtrit(len(own) - 1, 1 - _LEVEL / len(names))
        margin = student * logs.std(ddof=1) * math.sqrt(1 + 1 / len(own))
        limit = max(math.exp(logs.mean() + margin), math.hypot(scatter, _TOLERANCE))
        # Without a distance, the model has none of the data's bins.
        verdict = "fits" if found <= limit else "misses"
        checks.append(CurveCheck(name, found, scatter, limit, verdict))
    return checks


def overall_verdict(checks: Sequence[CurveCheck]) -> str:
    """A model misses if one curve does, and fits only if every curve does."""
    verdicts = {check.verdict for check in checks}
    if "misses" in verdicts:
        return "misses"
    return "fits" if verdicts == {"fits"} else "untested"


def worst_excess(data: Curves, checks: Sequence[CurveCheck], grown: Sequence[Curves]) -> float:
    """Give the largest ratio of a curve's mean distance to its limit, for other networks."""
    ratios = [
        np.mean([distance(data, one, check.curve) for one in grown]) / check.limit
        for check in checks
        if check.verdict != "untested"
    ]
    return float(np.nan_to_num(ratios, nan=math.inf).max())
