"""Reading a parameter off a rising curve of simulated scores, and flagging targets beyond it."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from collabplex._core.arrays import Floats

_PARAMETER_GRID = np.arange(1001) / 1000
TOLERANCE = 0.05
"""How far outside the model's range a target may lie and still get the limit."""


def prediction_margin(count: int) -> float:
    """Return the half-width of Student's 95% prediction interval, in standard deviations.

    For one new value, given n = `count` earlier ones, it is t(0.975, n - 1) sqrt(1 + 1 / n).
    """
    return float(stdtrit(count - 1, 0.975) * np.sqrt(1 + 1 / count))


class Match(NamedTuple):
    """The parameter at which a curve comes `nearest` to a `target` score.

    `lowest` and `highest` are the ends of the range of scores that the model reaches.
    """

    nearest: float
    target: float
    lowest: float
    highest: float

    @property
    def status(self) -> str:
        """`ok` in the model's range, `at_limit` within `TOLERANCE` of it, else `out_of_range`."""
        outside = max(self.lowest - self.target, self.target - self.highest)
        if outside <= 0:
            return "ok"
        return "at_limit" if outside <= TOLERANCE else "out_of_range"

    @property
    def estimate(self) -> float:
        """The parameter to report: `nearest`, or NaN if the status is `out_of_range`."""
        return np.nan if self.status == "out_of_range" else self.nearest

    def note(self, subject: str) -> str:
        """Say that the target, named by `subject`, lies above or below the model's range."""
        side = "above" if self.target > self.highest else "below"
        return (
            f"{subject} is {self.target:.3f}, {side} the model's range "
            f"({self.lowest:z.3f} to {self.highest:.3f})"
        )


@dataclass(frozen=True)
class Response:
    """How a simulated score responds to a parameter that runs from 0 to 1.

    At each of the `parameters`, `mean` and `scatter` are the score's smoothed mean and standard
    deviation over the `realisations`.
    """

    parameters: Floats
    mean: Floats
    scatter: Floats
    realisations: int

    @classmethod
    def of_sweep(cls, scores: pd.DataFrame, score: str) -> Self:
        """Fit a cubic to the mean of `score` against p*, since a sweep has few and noisy points."""
        points = scores.groupby("p_star")[score].agg(["mean", "std", "count"])
        mean = np.polyval(np.polyfit(points.index, points["mean"], 3), _PARAMETER_GRID)
        return cls._of(mean, points["std"], int(points["count"].min()))

    @classmethod
    def of_clustering(cls, curve: pd.DataFrame) -> Self:
        """Interpolate clustering against p linearly, since its points are many and precise."""
        mean = np.interp(_PARAMETER_GRID, curve["p"], curve["clustering"])
        return cls._of(
            mean, curve.set_index("p")["clustering_sd"], int(curve["realisations"].min())
        )

    @classmethod
    def _of(cls, mean: Floats, deviations: pd.Series, realisations: int) -> Self:
        """Make the mean non-decreasing, and smooth the standard deviations by a straight line."""
        deviations = deviations.fillna(0)
        line = np.polyval(np.polyfit(deviations.index, deviations, 1), _PARAMETER_GRID)
        scatter = line.clip(min=deviations.min())
        return cls(_PARAMETER_GRID, np.maximum.accumulate(mean), scatter, realisations)

    def match(self, target: float) -> Match:
        """Find the parameter at which the mean score is nearest to `target`."""
        nearest = float(np.interp(target, self.mean, self.parameters))
        return Match(nearest, target, lowest=self.mean[0], highest=self.mean[-1])

    def interval(self, target: float, target_sd: float = 0) -> tuple[float, float]:
        """Return the lowest and highest parameter whose 95% prediction interval holds `target`.

        `target_sd` is the standard deviation of the target itself, whose margin is added in
        quadrature. A target beyond the model's range gets the interval of the nearest limit.
        """
        margin = np.hypot(prediction_margin(self.realisations) * self.scatter, 1.96 * target_sd)
        reachable = float(np.clip(target, self.mean[0], self.mean[-1]))
        inside = self.parameters[np.abs(self.mean - reachable) <= margin]
        inside = np.append(inside, self.match(target).nearest)
        return float(inside.min()), float(inside.max())
