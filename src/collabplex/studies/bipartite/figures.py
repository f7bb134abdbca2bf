"""The figures of the bipartite study, numbered as in its paper."""

from collabplex.studies.declarations import Figure

_DRAWN_IN = "collabplex.output.figures.bipartite"
_FITS = ("curves", "exponents", "fit_lines")
_DATA = ("curves", "reference_curves")
_SWEEPS = ("sweeps", "sweep_curves")
_MODELS = (*_SWEEPS, "models", "model_curves")
_POINTS = " Lines span the fitted range; hollow points are bins with fewer than five entries."
_TESTED = " The key says where a test rejects a form, or its range is too short to tell."
_NULL = " The null, dotted beside the data's fits, is the configuration model."
_BANDS = " Lines are means over realisations, shaded from the lowest to the highest."

FIGURES = [
    Figure(
        name="fig01_projection",
        function=f"{_DRAWN_IN}.schematics:projection",
        caption="Actors take part in ties, such as papers or films. In the projection, two actors "
        "have one link for each tie that they share.",
    ),
    Figure(
        name="fig02_ties_per_actor",
        function=f"{_DRAWN_IN}.empirical:ties_per_actor",
        caption="The distribution of ties per actor." + _POINTS + _TESTED,
        tables=_FITS,
    ),
    Figure(
        name="fig03_actors_per_tie",
        function=f"{_DRAWN_IN}.empirical:actors_per_tie",
        caption="The distribution of actors per tie, with two fits, each from its own start."
        + _POINTS
        + _TESTED,
        tables=_FITS,
    ),
    Figure(
        name="fig04_degree",
        function=f"{_DRAWN_IN}.empirical:degree",
        caption="The distribution of degrees in the projection onto actors." + _POINTS + _TESTED,
        tables=_FITS,
    ),
    Figure(
        name="fig05_clustering",
        function=f"{_DRAWN_IN}.empirical:clustering",
        caption="Clustering against degree." + _POINTS,
        tables=(*_FITS, "networks"),
    ),
    Figure(
        name="fig06_annd",
        function=f"{_DRAWN_IN}.empirical:annd",
        caption="The mean degree of an actor's neighbours. It rises where well-linked actors work "
        "with each other, and also with large ties alone." + _POINTS + _NULL,
        tables=(*_FITS, "reference_curves"),
    ),
    Figure(
        name="fig07_attachment",
        function=f"{_DRAWN_IN}.attachment:attachment",
        caption="The relative chance that an actor of degree k joins the next tie, with each "
        "period's exponent. The paper's histogram (a) falls off at degrees that exist for "
        "only part of a period; (b) corrects for that, and gives the maximum-likelihood "
        "exponent.",
        tables=("attachment", "attachment_periods", "attachment_curves"),
    ),
    Figure(
        name="fig08_new_tie",
        function=f"{_DRAWN_IN}.schematics:new_tie",
        caption="One step of the growth models: a tie arrives with newcomers and existing actors. "
        "The models differ in how they choose the existing ones.",
    ),
    Figure(
        name="fig09_model_degree",
        function=f"{_DRAWN_IN}.comparisons:model_degree",
        caption="Degrees of the data and the models." + _BANDS,
        tables=(*_DATA, *_MODELS),
    ),
    Figure(
        name="fig10_model_clustering",
        function=f"{_DRAWN_IN}.comparisons:model_clustering",
        caption="Clustering of the data and the models." + _BANDS,
        tables=(*_DATA, *_MODELS),
    ),
    Figure(
        name="fig11_model_annd",
        function=f"{_DRAWN_IN}.comparisons:model_annd",
        caption="The mean degree of neighbours in the data and the models." + _BANDS,
        tables=(*_DATA, *_MODELS),
    ),
    Figure(
        name="fig12_alpha_sweep",
        function=f"{_DRAWN_IN}.comparisons:alpha_sweep",
        caption="How the sublinear model's degree correlations, with exponent β, follow its "
        "attachment exponent α." + _BANDS,
        tables=(*_DATA, *_SWEEPS),
    ),
    Figure(
        name="fig13_triad_sweep",
        function=f"{_DRAWN_IN}.comparisons:triad_sweep",
        caption="How choosing earlier collaborators changes the degree correlations." + _BANDS,
        tables=(*_DATA, *_SWEEPS),
    ),
    Figure(
        name="fig14_assembly_attachment",
        function=f"{_DRAWN_IN}.attachment:assembly_attachment",
        caption="The attachment rule measured on the team assembly model, which has none built in.",
        tables=("assembly_attachment", "assembly_attachment_curves"),
    ),
    Figure(
        name="fig15_tie_degree",
        function=f"{_DRAWN_IN}.comparisons:tie_degree",
        caption="Degrees in the projection onto ties, where two ties have a link for each shared "
        "actor." + _BANDS,
        tables=(*_FITS, "reference_curves"),
        optional_tables=_MODELS,
    ),
    Figure(
        name="fig16_tie_annd",
        function=f"{_DRAWN_IN}.comparisons:tie_annd",
        caption="The mean degree of neighbours in the projection onto ties." + _NULL + _BANDS,
        tables=(*_FITS, "reference_curves"),
        optional_tables=_MODELS,
    ),
]
