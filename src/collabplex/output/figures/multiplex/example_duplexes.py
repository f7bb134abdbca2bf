"""Fig. 4: two small duplexes, with like and unlike communities."""

import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from collabplex._core.frames import rows_of
from collabplex.output.figures.multiplex.planes import draw_planes, on_plane
from collabplex.output.figures.style import LIGHT_GREY, colour, marker, new_figure, title_panel

TILT = 0.66


def draw_example_duplexes(example_nodes: pd.DataFrame, example_links: pd.DataFrame) -> Figure:
    """Nodes keep their places on both layers; colour and shape show their community."""
    figure = new_figure(4.2)
    duplexes = example_nodes.groupby("p_star", sort=False)
    for axes, letter, (p_star, duplex) in zip(figure.subplots(1, 2), "ab", duplexes, strict=True):
        nmi, ami = duplex.iloc[0][["nmi", "ami"]]
        title_panel(axes, letter, f"$p^*$ = {p_star}:  NMI = {nmi:.2f},  AMI = {ami:z.2f}")
        draw_planes(axes, ("layer 1", "layer 2"), TILT)
        reach = duplex[["x", "y"]].abs().to_numpy().max()
        for level, (number, layer) in enumerate(duplex.groupby("layer")):
            places = on_plane(0.5 + 0.46 * layer[["x", "y"]].to_numpy() / reach, level, TILT)
            own = rows_of(example_links, p_star=p_star, layer=number)
            segments = list(places[own[["source", "target"]].to_numpy()])
            axes.add_collection(LineCollection(segments, color=LIGHT_GREY, linewidth=0.6, zorder=1))
            for community in sorted(set(layer["community"])):
                axes.plot(
                    *places[layer["community"] == community].T,
                    marker(community),
                    color=colour(community),
                    markersize=5,
                    markeredgecolor="#333333",
                    markeredgewidth=0.3,
                )
    return figure
