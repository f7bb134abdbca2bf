"""Every figure: its file's name, the function that draws it, the tables it draws, its caption."""

import importlib
import inspect
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Entry(NamedTuple):
    """`function` is in a module of this package, and takes each table by its name."""

    module: str
    function: str
    tables: tuple[str, ...]
    caption: str
    needs_models: bool = False

    def draw(self, tables: "Mapping[str, pd.DataFrame]", titles: Mapping[str, str]) -> "Figure":
        """The figure, with each network under its title."""
        function = getattr(importlib.import_module(f"{__package__}.{self.module}"), self.function)
        named = {"titles": titles} if "titles" in inspect.signature(function).parameters else {}
        figure: Figure = function(**tables, **named)
        return figure


_FITS = ("curves", "exponents", "fit_lines")
_MODELS = ("curves", "sweeps", "sweep_curves", "models", "model_curves")
_POINTS = " Lines span the fitted range; hollow points are bins with fewer than five entries."
_BANDS = " Lines are means over realisations, shaded from the lowest to the highest."

FIGURES = {
    "multiplex": {
        "fig01_similarity": Entry(
            "similarity",
            "draw_similarity",
            ("similarity",),
            "How alike the communities of each two layers are. NMI is high even by chance; AMI "
            "is 0 by chance and 1 for equal communities.",
        ),
        "fig02_growth_schematic": Entry(
            "growth_schematic",
            "draw_growth_schematic",
            (),
            "The growth model. A new node links to a random node, then with probability p to "
            "that node's neighbours. On the other layer it starts from the same node with "
            "probability p*.",
        ),
        "fig03_simple_calibration": Entry(
            "calibration",
            "draw_simple_calibration",
            ("model_grid", "simple_calibration", "simple_curves"),
            "The paper's calibration with two links per new node: (a) p from clustering, (b) p* "
            "from NMI, hollow where out of range, and (c) the model's NMI. This p* is biased by "
            "the network's size; the calibration table has the estimate to use.",
        ),
        "fig04_example_duplexes": Entry(
            "example_duplexes",
            "draw_example_duplexes",
            ("example_nodes", "example_links"),
            "Two grown duplexes of 50 nodes with p = 0.9. Colour and shape show communities, "
            "which mostly agree between the layers at high p* and not at low p*.",
        ),
        "fig05_correlations": Entry(
            "correlations",
            "draw_correlations",
            ("correlations", "exponents"),
            "Degree correlations of the data (points, hollow if under five nodes) and of the "
            "calibrated model (lines), each divided by its value in a random network with the "
            "same degrees.",
        ),
        "fig06_generic_calibration": Entry(
            "calibration",
            "draw_generic_calibration",
            ("model_clustering", "model_map", "generic_calibration", "generic_curves"),
            "The paper's calibration on each pair of layers alone: (a) p from clustering, with "
            "m from the mean degree, (b) p* from NMI, hollow where out of range, and (c) the "
            "model's NMI against m and p.",
        ),
    },
    "bipartite": {
        "fig01_projection": Entry(
            "bipartite_schematics",
            "draw_projection",
            (),
            "Actors take part in ties, such as papers or films. In the projection, two actors "
            "have one link for each tie that they share.",
        ),
        "fig02_ties_per_actor": Entry(
            "empirical",
            "draw_ties_per_actor",
            _FITS,
            "The distribution of ties per actor." + _POINTS,
        ),
        "fig03_actors_per_tie": Entry(
            "empirical",
            "draw_actors_per_tie",
            _FITS,
            "The distribution of actors per tie, with two fits to the same tail." + _POINTS,
        ),
        "fig04_degree": Entry(
            "empirical",
            "draw_degree",
            _FITS,
            "The distribution of degrees in the projection onto actors." + _POINTS,
        ),
        "fig05_clustering": Entry(
            "empirical",
            "draw_clustering",
            (*_FITS, "networks"),
            "Clustering against degree." + _POINTS,
        ),
        "fig06_annd": Entry(
            "empirical",
            "draw_annd",
            _FITS,
            "The mean degree of an actor's neighbours. It rises where well-linked actors work "
            "with each other." + _POINTS,
        ),
        "fig07_attachment": Entry(
            "attachment",
            "draw_attachment",
            ("attachment", "attachment_periods", "attachment_curves"),
            "The relative chance that an actor of degree k joins the next tie, with each "
            "period's exponent. The paper's histogram (a) falls off at degrees that exist for "
            "only part of a period; (b) corrects for that, and gives the maximum-likelihood "
            "exponent.",
        ),
        "fig08_new_tie": Entry(
            "bipartite_schematics",
            "draw_new_tie",
            (),
            "One step of the growth models: a tie arrives with newcomers and existing actors. "
            "The models differ in how they choose the existing ones.",
        ),
        "fig09_model_degree": Entry(
            "comparisons",
            "draw_model_degree",
            _MODELS,
            "Degrees of the data and the models." + _BANDS,
            True,
        ),
        "fig10_model_clustering": Entry(
            "comparisons",
            "draw_model_clustering",
            _MODELS,
            "Clustering of the data and the models." + _BANDS,
            True,
        ),
        "fig11_model_annd": Entry(
            "comparisons",
            "draw_model_annd",
            _MODELS,
            "The mean degree of neighbours in the data and the models." + _BANDS,
            True,
        ),
        "fig12_alpha_sweep": Entry(
            "comparisons",
            "draw_alpha_sweep",
            _MODELS,
            "How the sublinear model's degree correlations, with exponent β, follow its "
            "attachment exponent α." + _BANDS,
            True,
        ),
        "fig13_triad_sweep": Entry(
            "comparisons",
            "draw_triad_sweep",
            _MODELS,
            "How choosing earlier collaborators changes the degree correlations." + _BANDS,
            True,
        ),
        "fig14_assembly_attachment": Entry(
            "attachment",
            "draw_assembly_attachment",
            ("assembly_attachment", "assembly_attachment_curves"),
            "The attachment rule measured on the team assembly model, which has none built in.",
            True,
        ),
        "fig15_tie_degree": Entry(
            "comparisons",
            "draw_tie_degree",
            (*_MODELS, *_FITS[1:]),
            "Degrees in the projection onto ties, where two ties have a link for each shared actor."
            + _BANDS,
        ),
        "fig16_tie_annd": Entry(
            "comparisons",
            "draw_tie_annd",
            (*_MODELS, *_FITS[1:]),
            "The mean degree of neighbours in the projection onto ties." + _BANDS,
        ),
    },
}
