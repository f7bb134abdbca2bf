"""Fig. 4: two small duplexes, with like and unlike communities."""

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from collabplex._core.frames import rows_of
from collabplex.output.figures.multiplex.planes import draw_planes, on_plane
from collabplex.output.figures.results import Source, gather
from collabplex.output.figures.style import (
    LIGHT_GREY,
    colour,
    marker,
    new_figure,
    styled,
    title_panel,
)

TILT = 0.66


@styled
def example_duplexes(*results: Source) -> Figure:
    """Draw two small grown duplexes, one with a high p* and one with a low p*.

    Nodes keep their places on both layers. Colour and shape show their community.

    Parameters
    ----------
    *results
        What `grow_examples` returns.

    Returns
    -------
    matplotlib.figure.Figure

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Fig. 4.

    Examples
    --------
    >>> import collabplex as cp
    >>> figure = cp.plot.example_duplexes(cp.grow_examples())
    """
    tables = gather(results)
    figure = new_figure(4.2)
    duplexes = tables["example_nodes"].groupby("p_star", sort=False)
    for axes, letter, (p_star, duplex) in zip(figure.subplots(1, 2), "ab", duplexes, strict=True):
        nmi, ami = duplex.iloc[0][["nmi", "ami"]]
        title_panel(axes, letter, f"$p^*$ = {p_star}:  NMI = {nmi:.2f},  AMI = {ami:z.2f}")
        draw_planes(axes, ("layer 1", "layer 2"), TILT)
        reach = duplex[["x", "y"]].abs().to_numpy().max()
        for level, (number, layer) in enumerate(duplex.groupby("layer")):
            places = on_plane(0.5 + 0.46 * layer[["x", "y"]].to_numpy() / reach, level, TILT)
            own = rows_of(tables["example_links"], p_star=p_star, layer=number)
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
