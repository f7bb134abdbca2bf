"""Two layers drawn as planes, one above the other."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from collabplex._core.arrays import Floats
from collabplex.output.figures.style import LIGHT_GREY


def on_plane(points: ArrayLike, level: int, tilt: float = 0.5) -> Floats:
    """Place points of the unit square on the upper plane (0) or the lower one (1)."""
    x, y = np.asarray(points, np.float64).T
    return np.array([x + 0.22 * y, tilt * y - level * (tilt + 0.08)]).T


def draw_planes(axes: Axes, names: tuple[str, str], tilt: float = 0.5) -> None:
    """Draw the two empty planes, each with its name."""
    for level, name in enumerate(names):
        corners = on_plane([(0, 0), (1, 0), (1, 1), (0, 1)], level, tilt)
        axes.fill(*corners.T, facecolor="#F5F5F5", edgecolor=LIGHT_GREY, linewidth=0.6, zorder=0)
        axes.annotate(
            name, tuple(corners[0]), xytext=(5, 2), textcoords="offset points", fontsize=7
        )
    axes.set(aspect="equal")
    axes.margins(0.01)
    axes.set_axis_off()
