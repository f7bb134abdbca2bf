"""Reading a parameter off a rising curve, without clipping in silence."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from collabplex._core.arrays import Floats

_FINE = np.arange(1001) / 1000
TOLERANCE = 0.05
"""How far outside the model's range a target may lie and still get the limit."""


def prediction_margin(count: int) -> float:
    """Student's 95% margin for one more value, in standard deviations of `count` others."""
    return float(stdtrit(count - 1, 0.975) * np.sqrt(1 + 1 / count))


class Match(NamedTuple):
    """Where a curve comes nearest to a target."""

    nearest: float
    target: float
    lowest: float
    highest: float

    @property
    def status(self) -> str:
        """`ok`, `at_limit` or `out_of_range`."""
        outside = max(self.lowest - self.target, self.target - self.highest)
        return "ok" if outside <= 0 else "at_limit" if outside <= TOLERANCE else "out_of_range"

    @property
    def estimate(self) -> float:
        """`nearest`, or NaN if the target is out of range."""
        return np.nan if self.status == "out_of_range" else self.nearest

    def note(self, subject: str) -> str:
        """Target and range, for a target outside it."""
        side = "above" if self.target > self.highest else "below"
        return (
            f"{subject} is {self.target:.3f}, {side} the model's range "
            f"({self.lowest:z.3f} to {self.highest:.3f})"
        )


@dataclass(frozen=True)
class Response:
    """A score against a parameter from 0 to 1: its mean over realisations, and their scatter."""

    parameters: Floats
    mean: Floats
    scatter: Floats
    realisations: int

    @classmethod
    def of_sweep(cls, scores: pd.DataFrame, score: str) -> Self:
        """A score against p*. Its few, noisy points are smoothed by a cubic."""
        points = scores.groupby("p_star")[score].agg(["mean", "std", "count"])
        mean = np.polyval(np.polyfit(points.index, points["mean"], 3), _FINE)
        return cls._of(mean, points["std"], int(points["count"].min()))

    @classmethod
    def of_clustering(cls, curve: pd.DataFrame) -> Self:
        """Clustering against p, whose many, precise points are joined by lines."""
        mean = np.interp(_FINE, curve["p"], curve["clustering"])
        return cls._of(
            mean, curve.set_index("p")["clustering_sd"], int(curve["realisations"].min())
        )

    @classmethod
    def _of(cls, mean: Floats, deviations: pd.Series, realisations: int) -> Self:
        deviations = deviations.fillna(0)
        line = np.polyval(np.polyfit(deviations.index, deviations, 1), _FINE)
        return cls(_FINE, np.maximum.accumulate(mean), line.clip(deviations.min()), realisations)

    def match(self, target: float) -> Match:
        """The parameter at which the mean is nearest to `target`."""
        nearest = float(np.interp(target, self.mean, self.parameters))
        return Match(nearest, target, self.mean[0], self.mean[-1])

    def interval(self, target: float, target_sd: float = 0) -> tuple[float, float]:
        """The parameters whose 95% Student prediction interval holds `target`.

        `target_sd` is the scatter of the target itself. A target beyond the model's range gets
        the interval of the limit.
        """
        margin = np.hypot(prediction_margin(self.realisations) * self.scatter, 1.96 * target_sd)
        reachable = float(np.clip(target, self.mean[0], self.mean[-1]))
        inside = self.parameters[np.abs(self.mean - reachable) <= margin]
        inside = np.append(inside, self.match(target).nearest)
        return float(inside.min()), float(inside.max())
