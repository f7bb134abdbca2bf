"""The look that all figures share, and how users' text enters them."""

import functools
import logging
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias, TypeVar

import matplotlib as mpl
from matplotlib import font_manager, pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from collabplex._core.atomic import atomic_write

Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn")
Look: TypeAlias = dict[str, Any]
"""Keywords that set the colour, width and the like of a line or marker."""

WIDTH = 7.1
"""Inches: the two columns of a journal's page."""

# Okabe and Ito's colours, which stay apart under the common colour blindnesses.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
COLOURS = (BLUE, ORANGE, GREEN, RED, "#CC79A7", "#56B4E9", "#000000", "#F0E442")
MARKERS = ("o", "s", "D", "^", "v", "P", "X", "<", ">", "h", "*")
GREY, LIGHT_GREY = "#666666", "#C8C8C8"
COLOUR_MAP = mpl.colormaps["viridis"].with_extremes(bad="#E4E4E4")

# For scripts that matplotlib's own font lacks, where the machine has one of them.
_FALLBACK_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "WenQuanYi Zen Hei"),
    *("PingFang SC", "Hiragino Sans", "Microsoft YaHei", "Arial Unicode MS", "Droid Sans Fallback"),
)


def styled(draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn]:
    """Let a function draw in our style, and leave the caller's own settings of matplotlib alone.

    On axes that the caller passes as `ax`, it draws in the caller's style.
    """

    @functools.wraps(draw)
    def in_style(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Drawn:
        with mpl.style.context([] if keywords.get("ax") else ["default", _settings()]):
            return draw(*arguments, **keywords)

    return in_style


def _settings() -> dict[str, Any]:
    installed = set(font_manager.get_font_names())
    return {
        "font.family": ["DejaVu Sans", *(font for font in _FALLBACK_FONTS if font in installed)],
        "font.size": 8,
        "axes.titlesize": 8,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.linewidth": 0.6,
        "figure.titlesize": 8,
        "xtick.labelsize": 7,
        "ytick.labelsize": 7,
        "legend.fontsize": 7,
        "legend.title_fontsize": 7,
        "legend.frameon": False,
        "lines.linewidth": 1.2,
        "lines.markersize": 4.5,
        "pdf.fonttype": 42,
    }


def new_figure(height: float, width: float = WIDTH) -> Figure:
    """Start an empty figure. It is pyplot's, so that a notebook or `plt.show()` shows it."""
    return pyplot.figure(figsize=(width, height), layout="constrained")


@styled
def draw_to_files(draw: Callable[[], Figure | Axes], paths: Iterable[str]) -> None:
    """Draw a figure with no window, and write it in each path's format."""
    pyplot.switch_backend("agg")
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    draw()
    figure = pyplot.gcf()
    for path in paths:
        # Without a date, equal figures give equal files.
        undated = {"CreationDate": None} if Path(path).suffix == ".pdf" else None
        with atomic_write(path) as draft:
            figure.savefig(draft, dpi=300, metadata=undated)
        # Laying out is half of the drawing time, and once is enough.
        figure.set_layout_engine("none")
    pyplot.close(figure)


def colour(index: int) -> str:
    """Give the colour of the series with this number."""
    return COLOURS[index % len(COLOURS)]


def marker(index: int) -> str:
    """Give the marker of the series with this number."""
    return MARKERS[index % len(MARKERS)]


def plain(text: str, width: int = 40, lines: int = 1) -> str:
    """Wrap a user's text so that it is not read as mathematics. Long text loses its middle."""
    text = " ".join(text.split())
    room = width * lines
    while len(wrapped := textwrap.wrap(_shortened(text, room), width)) > lines:
        room -= 1
    return "\n".join(wrapped).replace("$", r"\$")


def _shortened(text: str, room: int) -> str:
    tail = (room - 1) // 2
    return text if len(text) <= room else f"{text[: room - 1 - tail]}…{text[len(text) - tail :]}"


def title_panel(axes: Axes, letter: str, title: str = "") -> None:
    """Put a bold letter and a title above the panel's left corner."""
    axes.set_title(rf"$\mathbf{{{letter}}}$  {title}" if letter else title)


def title_row(row: Figure | SubFigure, title: str) -> None:
    """Put a title above a row of panels."""
    row.suptitle(title, x=0.01, ha="left")


def say_empty(axes: Axes, reason: str) -> None:
    """Say why a panel has nothing to show."""
    axes.text(
        0.5,
        0.5,
        plain(reason, 34, 6),
        transform=axes.transAxes,
        ha="center",
        va="center",
        color=GREY,
    )


def log_axes(axes: Axes) -> None:
    """Make both axes logarithmic, with ticks that suit a narrow range. Call it after drawing."""
    axes.set(xscale="log", yscale="log")
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_view_interval()
        if high < 200 * low:
            steps = (1, 2, 5) if high > 6 * low else (1, 1.5, 2, 3, 4, 5, 7)
            axis.set_major_locator(LogLocator(subs=steps))
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())
