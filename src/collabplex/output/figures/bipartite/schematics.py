"""Figs. 1 and 8 of the bipartite paper: the projection, and the arrival of a tie."""

import itertools
from collections import Counter
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from collabplex.output.figures.style import (
    BLUE,
    GREY,
    LIGHT_GREY,
    RED,
    WIDTH,
    Look,
    new_figure,
    styled,
    title_panel,
)

OLD_TIES = [(0, 1, 2), (1, 2), (2, 3), (3, 4)]
NEW_TIE = (2, 4, 5)
NEWCOMER = 5
# Where each actor stands in the projection.
PLACES = [(0.3, -1.9), (1.3, -1.1), (1.9, -2.3), (3.0, -1.1), (3.9, -1.7), (4.7, -2.6)]
OLD_LINK: Look = {"color": GREY, "linewidth": 0.8}
NEW_SEAT: Look = {"color": "black", "linewidth": 1.6}
NEWCOMERS_LINK: Look = {**NEW_SEAT, "color": BLUE}
NEW_LINK: Look = {**NEW_SEAT, "color": RED, "linestyle": "--"}


@styled
def projection(*, ax: Axes | None = None) -> Axes:
    """Sketch a bipartite network and its projection onto actors.

    In the projection, two actors have one link for each tie that they share.

    Parameters
    ----------
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006), Fig. 1.

    Examples
    --------
    >>> import collabplex as cp
    >>> ax = cp.plot.projection()
    """
    axes = ax or new_figure(2.7, WIDTH / 1.8).subplots()
    _draw(axes, OLD_TIES, right=4.4)
    key = {"tie": _node("s", "black"), "actor": _node("o", "white")}
    key["one link for each shared tie"] = Line2D([], [], **OLD_LINK)
    axes.legend(key.values(), key, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=len(key))
    return axes


@styled
def new_tie() -> Figure:
    """Sketch one step of the growth models: a tie arrives with a newcomer and existing actors.

    Returns
    -------
    matplotlib.figure.Figure

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006), Fig. 8.

    Examples
    --------
    >>> import collabplex as cp
    >>> figure = cp.plot.new_tie()
    """
    figure = new_figure(2.9)
    before, after = figure.subplots(1, 2)
    _draw(before, OLD_TIES)
    _draw(after, [*OLD_TIES, NEW_TIE])
    title_panel(before, "a", "Before")
    title_panel(after, "b", "After a tie with one newcomer")
    key = {
        "tie": _node("s", "black"),
        "actor": _node("o", "white"),
        "newcomer": _node("o", LIGHT_GREY),
        "the newcomer's links": Line2D([], [], **NEWCOMERS_LINK),
        "new link between old actors": Line2D([], [], **NEW_LINK),
    }
    figure.legend(list(key.values()), list(key), loc="outside lower center", ncols=len(key))
    return figure


def _draw(axes: Axes, ties: Sequence[tuple[int, ...]], right: float = 5.3) -> None:
    repeats: Counter[tuple[int, int]] = Counter()
    for number, tie in enumerate(ties):
        x, is_new = 0.7 + number, tie == NEW_TIE
        axes.plot(x, 1.1, "s", color="black", markersize=8, zorder=3)
        for actor in tie:
            axes.plot([x, actor], [1.1, 0], **(NEW_SEAT if is_new else OLD_LINK))
        for a, b in itertools.combinations(tie, 2):
            look = NEWCOMERS_LINK if NEWCOMER in (a, b) else NEW_LINK if is_new else OLD_LINK
            arc = f"arc3,rad={-0.35 * repeats[a, b]}"
            ends = PLACES[a], PLACES[b]
            axes.add_patch(FancyArrowPatch(*ends, arrowstyle="-", connectionstyle=arc, **look))
            repeats[a, b] += 1
    for actor in {actor for tie in ties for actor in tie}:
        face = LIGHT_GREY if actor == NEWCOMER else "white"
        for x, y in ((actor, 0), PLACES[actor]):
            axes.plot(x, y, "o", color=face, markeredgecolor="black", markersize=12, zorder=3)
            axes.text(
                x, y, "ABCDEF"[actor], ha="center", va="center_baseline", fontsize=7, zorder=4
            )
    for y, name in ((0.55, "bipartite"), (-1.8, "projection")):
        axes.text(-0.6, y, name, rotation=90, ha="center", va="center", color=GREY)
    axes.set(xlim=(-0.8, right), ylim=(-2.9, 1.4))
    axes.set_axis_off()


def _node(shape: str, face: str) -> Line2D:
    look: Look = {"linestyle": "none", "markeredgecolor": "black", "markersize": 7}
    return Line2D([], [], marker=shape, color=face, **look)
