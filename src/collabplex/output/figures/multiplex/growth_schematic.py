"""Fig. 2: one step of the growth model."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from collabplex.output.figures.multiplex.planes import draw_planes, on_plane
from collabplex.output.figures.style import (
    BLUE,
    GREEN,
    GREY,
    LIGHT_GREY,
    RED,
    Look,
    new_figure,
    styled,
    title_panel,
)

PLACES = [(0.1, 0.5), (0.4, 0.62), (0.24, 0.88), (0.62, 0.9), (0.68, 0.62), (0.9, 0.84), (0.9, 0.5)]
NEW_NODE = (0.52, 0.12)
OLD_LINKS = (
    [(0, 1), (0, 2), (1, 2), (2, 3), (1, 3), (3, 4), (3, 5), (4, 5), (5, 6)],
    [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (3, 5), (4, 5), (4, 6), (5, 6)],
)
FIRST: Look = {"color": GREEN, "linewidth": 1.8}
FIRST_OPTION: Look = {**FIRST, "linestyle": (0, (1, 1))}
FURTHER: Look = {"color": RED, "linewidth": 1.2, "linestyle": (0, (4, 2))}
MADE: Look = {"color": "black", "linewidth": 1.0}

# For each panel: title, the anchor's name on each layer, and links (layer, node, look, label).
PANELS = [
    (
        "Links on the first layer",
        {(0, 1): "$n_a$"},
        [(0, 1, FIRST, ""), (0, 0, FURTHER, "$p^{[a]}$"), (0, 6, FURTHER, "$1-p^{[a]}$")],
    ),
    (
        "First link on the other layer",
        {(0, 1): "$n_a$", (1, 1): "$n_a$"},
        [
            *[(0, 1, MADE, ""), (0, 0, MADE, "")],
            *[(1, 1, FIRST_OPTION, "$p^*$"), (1, 6, FIRST_OPTION, "$1-p^*$")],
        ],
    ),
    (
        "Further links there",
        {(0, 1): "$n_a$", (1, 1): "$n_b$"},
        [
            *[(0, 1, MADE, ""), (0, 0, MADE, ""), (1, 1, FIRST, "")],
            *[(1, 0, FURTHER, "$p^{[b]}$"), (1, 6, FURTHER, "$1-p^{[b]}$")],
        ],
    ),
]


@styled
def growth_schematic() -> Figure:
    """Sketch one step of the duplex growth model.

    A new node links to a random node, and then with probability p to that node's neighbours. On the
    other layer it starts from the same node with probability p*.

    Returns
    -------
    matplotlib.figure.Figure

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Fig. 2.

    Examples
    --------
    >>> import collabplex as cp
    >>> figure = cp.plot.growth_schematic()
    """
    figure = new_figure(2.9)
    for axes, letter, (title, anchors, new_links) in zip(
        figure.subplots(1, 3), "abc", PANELS, strict=True
    ):
        title_panel(axes, letter, title)
        _draw_old_network(axes)
        for (level, node), name in anchors.items():
            place = tuple(on_plane(PLACES[node], level, 0.6))
            axes.plot(*place, "o", color=GREEN, markersize=7, zorder=4)
            axes.annotate(name, place, xytext=(5, -4), textcoords="offset points")
        for level, node, look, label in new_links:
            ends = on_plane([NEW_NODE, PLACES[node]], level, 0.6)
            axes.plot(*ends.T, zorder=2, **look)
            left = PLACES[node][0] < NEW_NODE[0]
            axes.annotate(
                label,
                tuple(ends.mean(axis=0)),
                xytext=(-3 if left else -1, -2),
                textcoords="offset points",
                ha="right" if left else "left",
                va="top",
                color=look["color"],
            )
    looks = {"first link": FIRST, "options for the first link": FIRST_OPTION}
    looks |= {"options for each further link": FURTHER, "link already made": MADE}
    handles = [Line2D([], [], **look) for look in looks.values()]
    figure.legend(handles, list(looks), loc="outside lower center", ncols=4)
    return figure


def _draw_old_network(axes: Axes) -> None:
    draw_planes(axes, ("layer $a$", "layer $b$"), 0.6)
    for level, links in enumerate(OLD_LINKS):
        places = on_plane(PLACES, level, 0.6)
        for link in links:
            axes.plot(*places[list(link)].T, color=LIGHT_GREY, linewidth=1, zorder=1)
        axes.plot(*places.T, "o", color=GREY, markersize=5, zorder=3)
        new = tuple(on_plane(NEW_NODE, level, 0.6))
        axes.plot(*new, "o", color=BLUE, markersize=9, zorder=4)
        axes.annotate("$i$", new, color="white", ha="center", va="center", fontsize=7, zorder=5)
