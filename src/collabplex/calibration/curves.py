"""Reading a parameter off a rising curve, without clipping in silence."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from collabplex.arrays import Floats

TOLERANCE = 0.05
"""How far outside the model's range a target may lie and still get the limit."""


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


def match(parameters: Floats, scores: Floats, target: float) -> Match:
    """Invert a curve that rises but for noise."""
    rising = np.maximum.accumulate(scores)
    return Match(float(np.interp(target, rising, parameters)), target, rising[0], rising[-1])


@dataclass(frozen=True)
class Response:
    """A score against p*: its mean over realisations, and their scatter."""

    p_stars: Floats
    mean: Floats
    scatter: Floats
    realisations: int

    @classmethod
    def fit(cls, scores: pd.DataFrame, score: str) -> Self:
        """Smooth the rows of a sweep: the mean by a cubic, the standard deviation by a line."""
        points = scores.groupby("p_star")[score].agg(["mean", "std", "count"])
        simulated = points.index.to_numpy()
        fine = np.arange(1001) / 1000
        mean = np.polyval(np.polyfit(simulated, points["mean"], 3), fine)
        deviation = points["std"].fillna(0).to_numpy()
        scatter = np.polyval(np.polyfit(simulated, deviation, 1), fine).clip(deviation.min())
        return cls(fine, np.maximum.accumulate(mean), scatter, int(points["count"].min()))

    def match(self, target: float) -> Match:
        """The p* at which the mean is nearest to `target`."""
        return match(self.p_stars, self.mean, target)

    def interval(self, target: float) -> tuple[float, float]:
        """The values of p* whose 95% Student prediction interval holds `target`.

        A target beyond the model's range gets the interval of the limit.
        """
        n = self.realisations
        margin = stdtrit(n - 1, 0.975) * np.sqrt(1 + 1 / n) * self.scatter
        reachable = float(np.clip(target, self.mean[0], self.mean[-1]))
        inside = self.p_stars[np.abs(self.mean - reachable) <= margin]
        inside = np.append(inside, self.match(target).nearest)
        return float(inside.min()), float(inside.max())
