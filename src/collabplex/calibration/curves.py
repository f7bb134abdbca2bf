"""Reading a parameter off a rising curve of simulated scores, and flagging targets beyond it."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from collabplex._core.arrays import Floats
from collabplex.measures.significance import prediction_margin

_PARAMETER_GRID = np.arange(1001) / 1000
TOLERANCE = 0.05
"""How far outside the model's range a target may lie and still get the limit."""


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
    freedom: float
    """The degrees of freedom of `scatter`."""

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
        # The line has two coefficients, so each of its values rests on about half of the points.
        freedom = max(realisations - 1, 1) * len(deviations) / 2
        return cls(_PARAMETER_GRID, np.maximum.accumulate(mean), scatter, realisations, freedom)

    def match(self, target: float) -> Match:
        """Find the parameter at which the mean score is nearest to `target`."""
        nearest = float(np.interp(target, self.mean, self.parameters))
        return Match(nearest, target, lowest=self.mean[0], highest=self.mean[-1])

    def interval(self, target: float, target_sd: float = 0) -> tuple[float, float]:
        """Return the lowest and highest parameter whose 95% prediction interval holds `target`.

        `target_sd` is the standard deviation of the target itself. It counts where it exceeds the
        scatter, which holds the same kind of noise. A target beyond the model's range gets the
        interval of the nearest limit.
        """
        deviations = prediction_margin(self.realisations, self.freedom)
        margin = deviations * np.maximum(self.scatter, target_sd)
        reachable = float(np.clip(target, self.mean[0], self.mean[-1]))
        inside = self.parameters[np.abs(self.mean - reachable) <= margin]
        inside = np.append(inside, self.match(target).nearest)
        return float(inside.min()), float(inside.max())
