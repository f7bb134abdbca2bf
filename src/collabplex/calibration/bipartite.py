"""The bipartite models beside a network: at the paper's parameters, and at their best fit."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from collabplex._core.frames import Tables
from collabplex._core.incidence import Incidence
from collabplex._core.parallel import map_in_threads
from collabplex.calibration.ranking import (
    DISTANCE_CURVES,
    DISTRIBUTIONS,
    RANKED_CURVES,
    Search,
    bins_of,
    misfit,
    rank,
    scored_curves,
)
from collabplex.errors import CollabplexError
from collabplex.measures.attachment_tables import attachment_tables
from collabplex.measures.bipartite.structure import Structure
from collabplex.measures.fitting.lines import MIN_BIN_COUNT, fit_line
from collabplex.models.bipartite import MODELS, PARAMETERS, Model, Sublinear, TeamAssembly, Template
from collabplex.settings.networks import BipartiteModels, BipartiteStudy, FitRanges

PAPER_MODELS = [
    *(Sublinear(alpha) for alpha in (0.25, 0.5, 0.6, 0.75, 0.9, 1.0)),
    *(Sublinear(0.75, p_tf) for p_tf in (0.3, 0.6, 0.9)),
    *(TeamAssembly(q) for q in (0.5, 0.9, 1.0)),
]
KEPT_MEASURES = ("actors", "mean_degree", "assortativity", "transitivity", "mean_clustering")
QUARTERS = ["second quarter", "third quarter", "last quarter"]
# The columns of the table of ranked models, after the model's name and parameters.
RANKING_COLUMNS = (
    *("rank", "score", "score_low", "score_high", "distance", "scatter"),
    *(f"distance_{curve}" for curve in DISTANCE_CURVES),
    *KEPT_MEASURES,
    *("beta", "beta_sd", "tie_beta", "measured_alpha", "measured_alpha_paper", "note"),
)
CURVE_COLUMNS = ("curve", "k", "value", "low", "high", "count", "fitted")

if _taken := set(PARAMETERS) & {"network", "model", *RANKING_COLUMNS, *CURVE_COLUMNS}:
    raise TypeError(f"Rename the parameters {sorted(_taken)}: results have columns of that name.")


class Realisation(NamedTuple):
    """The binned curves and the measures of one grown network."""

    curves: dict[str, pd.DataFrame]
    measures: dict[str, float]


class RankedModels(Tables):
    """A row for each model at its best fit, and its curves with their spread."""

    models: pd.DataFrame
    curves: pd.DataFrame

    FILE_NAMES = {"curves": "model_curves"}


class ModelSweeps(Tables):
    """The models at the paper's parameters, and the team assembly model's attachment rule."""

    models: pd.DataFrame
    curves: pd.DataFrame
    attachment: pd.DataFrame
    attachment_curves: pd.DataFrame

    FILE_NAMES = {
        "models": "sweeps",
        "curves": "sweep_curves",
        "attachment": "assembly_attachment",
        "attachment_curves": "assembly_attachment_curves",
    }


@dataclass(frozen=True, repr=False)
class Mimicry:
    """Grows the bipartite models to mimic one network, measures them, and ranks them.

    Parameters
    ----------
    template : Template
        What the models take from the network, usually `Template.of(memberships)`.
    ranges : FitRanges
        The ranges of degrees over which exponents are fitted.
    realisations : int
        The number of networks grown for each model. Ranking needs at least 3.
    seed : int
        The seed of the random numbers.
    threads : int
        How many networks are grown at a time. It changes no result.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).

    Examples
    --------
    >>> Mimicry(Template(sizes=[2, 4], ties=500, p_new=0.2), realisations=3)
    <Mimicry: 3 realisations with seed 1 of <Template: 500 ties of mean size 3.00, p_new = 0.2>>
    """

    template: Template
    ranges: FitRanges = field(default_factory=FitRanges)
    realisations: int = 8
    seed: int = 1
    threads: int = 1

    def __post_init__(self) -> None:
        if not isinstance(self.template, Template):
            raise CollabplexError("`template` must be a Template: make one with Template.of.")
        for name in ("realisations", "threads"):
            if (count := getattr(self, name)) < 1:
                raise CollabplexError(f"`{name}` must be 1 or more, but got {count}.")

    def __repr__(self) -> str:
        runs = f"{self.realisations} realisations with seed {self.seed}"
        return f"<Mimicry: {runs} of {self.template}>"

    @classmethod
    def of(cls, memberships: Incidence, study: BipartiteStudy, seed: int, threads: int = 1) -> Self:
        """Mimic a network with the settings of a bipartite study.

        Parameters
        ----------
        memberships : scipy.sparse.csr_array
            A row for each tie, and a column for each actor.
        study : BipartiteStudy
            Its `models` give the ties, p_new and realisations, and its `fits` the ranges.
        seed, threads : int
            As for the class.

        Returns
        -------
        Mimicry

        Examples
        --------
        >>> from scipy.sparse import csr_array
        >>> network = csr_array([[1, 1, 0], [1, 1, 1]], dtype=bool)
        >>> study = BipartiteStudy(dataset="papers", models={"ties": 200})
        >>> Mimicry.of(network, study, seed=1).template
        <Template: 200 ties of mean size 2.50, p_new = 0.6>
        """
        settings = study.models or BipartiteModels()
        template = Template.of(memberships, settings.ties, settings.p_new)
        return cls(template, study.fits, settings.realisations, seed, threads)

    def paper_models(self) -> ModelSweeps:
        """Grow and measure the models at the values of alpha, p_TF and q that the paper shows.

        Returns
        -------
        ModelSweeps
            `models` has a row for each choice of parameters, with the mean of each measure of
            `realise`. `curves` has each bin's mean `value`, and its `low` and `high` over the
            realisations. `attachment` and `attachment_curves` are those of `assembly_attachment`.

        References
        ----------
        Peltomäki and Alava, J. Stat. Mech. P01010 (2006), Figs. 9 to 16.

        Examples
        --------
        >>> mimicry = Mimicry(Template(sizes=[2, 4], ties=200, p_new=0.2), realisations=1)
        >>> mimicry.paper_models().models["q"].dropna().tolist()
        [0.5, 0.9, 1.0]
        """
        models, curves = _tables(PAPER_MODELS, [self.realise(model) for model in PAPER_MODELS])
        return ModelSweeps(models, curves, *self.assembly_attachment())

    def assembly_attachment(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Measure the attachment that the team assembly model shows, although it has no such rule.

        One network is grown with q = 0.9. The chance that an actor of degree k joins a tie is
        fitted by k^alpha in each quarter of the run but the first, and in those three together.

        Returns
        -------
        exponents : pandas.DataFrame
            A row for each `period`, with `alpha` and its interval.
        curves : pandas.DataFrame
            The binned attachment rule in each period.

        References
        ----------
        Peltomäki and Alava, J. Stat. Mech. P01010 (2006), Fig. 14.

        Examples
        --------
        >>> mimicry = Mimicry(Template(sizes=[2, 4], ties=2000, p_new=0.2))
        >>> exponents, curves = mimicry.assembly_attachment()
        >>> exponents["period"].tolist()
        ['all', 'second quarter', 'third quarter', 'last quarter']
        """
        quarter = 4 * np.arange(self.template.ties) // self.template.ties
        grown = TeamAssembly(0.9).grow(self.template, self.seed)
        # The first quarter gets the period -1, so it only gives actors their degrees.
        tables = attachment_tables(grown, quarter - 1, QUARTERS, self.ranges.attachment)
        rows = pd.concat([tables.overall.assign(period="all"), tables.periods])
        return rows[tables.periods.columns], tables.curves

    def ranked_models(self, curves: pd.DataFrame) -> RankedModels:
        """Fit each model's parameters to the data, and rank the models by how near they come.

        The distance on one curve is the root mean square of log10(model / data) over its
        well-filled bins. `distance` is the mean over the curves that no model copies from the
        data, and `scatter` is the same between two realisations of the model. Then
        score = sqrt(distance^2 - scatter^2), and lower is better. Models whose ranges of scores
        meet share a rank. Parameters are chosen from each model's grid, on other realisations than
        those that score them.

        Parameters
        ----------
        curves : pandas.DataFrame
            The data's binned curves: `structure_tables(memberships).curves`.

        Returns
        -------
        RankedModels
            `models` has a row for each model, the best first, with its parameters, rank, score,
            distances and measures. `curves` has its curves, as in `paper_models`. If the network is
            too small to tell the models apart, `note` says so and nothing is ranked.

        References
        ----------
        The curves are those by which Peltomäki and Alava, J. Stat. Mech. P01010 (2006), compare
        the models. The score is not from that paper.

        Examples
        --------
        >>> from collabplex.measures.structure_tables import structure_tables
        >>> network = Sublinear().grow(Template(sizes=[2, 3, 4], ties=10, p_new=0.2))
        >>> ranked = Mimicry(Template.of(network)).ranked_models(structure_tables(network).curves)
        >>> ranked.models["note"][0]
        'the network is too small to tell the models apart'
        """
        if self.realisations < 3:
            raise CollabplexError("Ranking needs 3 or more `realisations`, to know their scatter.")
        data = bins_of({name: curves[curves["curve"] == name] for name in DISTANCE_CURVES})
        scored = scored_curves(data)
        if not scored:
            note = "the network is too small to tell the models apart"
            table = pd.DataFrame({"model": list(MODELS), "note": note})
            return RankedModels(_best_first(table), pd.DataFrame())

        search = Search(data, self.template, self.seed, self.threads)
        models = [search.best(family) for family in MODELS.values()]
        runs = [self.realise(model) for model in models]
        scores = pd.DataFrame(misfit(data, [bins_of(one.curves) for one in run]) for run in runs)
        for row, model in enumerate(models):
            for curve in set(model.copied_curves) & set(DISTANCE_CURVES):
                scores.loc[row, f"distance_{curve}"] = np.nan
        note = f"scored only on {', '.join(scored)}" if len(scored) < len(RANKED_CURVES) else ""
        table, model_curves = _tables(models, runs)
        table = pd.concat([table, scores], axis=1).assign(rank=rank(scores), note=note)
        return RankedModels(_best_first(table), model_curves)

    def realise(self, model: Model) -> list[Realisation]:
        """Grow and measure each realisation of one model.

        Parameters
        ----------
        model : Model
            A model with its parameters, such as `Sublinear(alpha=0.5)`.

        Returns
        -------
        list of Realisation
            Each has its binned `curves` and its `measures`. Among those, `beta` and `tie_beta` are
            the exponents in k_nn(k) ~ k^beta for actors and for ties. A model that grows in time
            also has the attachment exponent of the run's second half: `measured_alpha` by maximum
            likelihood, and `measured_alpha_paper` from the paper's histogram.

        References
        ----------
        Peltomäki and Alava, J. Stat. Mech. P01010 (2006).

        Examples
        --------
        If every seat goes to a newcomer, the network is a set of separate triangles:

        >>> mimicry = Mimicry(Template(sizes=[3], ties=100, p_new=1), realisations=2)
        >>> [run.measures["mean_clustering"] for run in mimicry.realise(Sublinear())]
        [1.0, 1.0]
        """

        def measure(number: int) -> Realisation:
            grown = model.grow(self.template, self.seed, number)
            structure = Structure.of(grown)
            curves, summary = structure.curves(), structure.summary()
            measures = {name: summary[name] for name in KEPT_MEASURES}
            measures["beta"] = fit_line(curves["annd"], *self.ranges.annd).fit.value
            measures["tie_beta"] = fit_line(curves["tie_annd"], *self.ranges.tie_annd).fit.value
            if model.grows_in_time:
                ties = grown.shape[0]
                period = np.where(np.arange(ties) < ties / 2, -1, 0)
                overall = attachment_tables(grown, period, [None], self.ranges.attachment).overall
                measures["measured_alpha"] = overall["alpha"].item()
                measures["measured_alpha_paper"] = overall["alpha_paper"].item()
            return Realisation(curves, measures)

        return list(map_in_threads(measure, range(self.realisations), self.threads))


def _best_first(models: pd.DataFrame) -> pd.DataFrame:
    """Sort the models, and give the table all its columns whether or not they could be filled."""
    table = models.reindex(columns=["model", *PARAMETERS, *RANKING_COLUMNS])
    return table.astype({"rank": "Int64"}).sort_values(["score", "distance"], ignore_index=True)


def _tables(
    models: Sequence[Model], runs: Sequence[Sequence[Realisation]]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Average each model's realisations into a table of measures and a table of curves."""
    rows, curves = [], []
    for model, run in zip(models, runs, strict=True):
        key = {"model": model.name, **dict.fromkeys(PARAMETERS, np.nan), **asdict(model)}
        measures = pd.DataFrame(realisation.measures for realisation in run)
        rows.append({**key, **measures.mean(), "beta_sd": measures["beta"].std()})
        curves.append(pd.DataFrame({**key, **_average_curves(run)}))
    return pd.DataFrame(rows), pd.concat(curves, ignore_index=True)


def _average_curves(run: Sequence[Realisation]) -> pd.DataFrame:
    """Give each bin its mean over the realisations, and its lowest and highest value."""
    names = list(run[0].curves)
    tables = [realisation.curves[name] for realisation in run for name in names]
    rows = pd.concat(tables, ignore_index=True)
    name_of_row = np.repeat(names * len(run), [len(table) for table in tables])
    rows["curve"] = pd.Categorical(name_of_row, categories=names)
    bins = rows.groupby(["curve", "k_min"], as_index=False).agg(
        k=("k", "mean"),
        value=("value", "mean"),
        low=("value", "min"),
        high=("value", "max"),
        count=("count", "sum"),
        filled_in=("value", "size"),
    )
    # In a distribution, a realisation with nothing in a bin has probability 0 there.
    has_zeros = bins["curve"].isin(DISTRIBUTIONS) & (bins["filled_in"] < len(run))
    bins.loc[has_zeros, "value"] *= bins["filled_in"] / len(run)
    bins.loc[has_zeros, "low"] = 0
    bins["fitted"] = bins["count"] >= MIN_BIN_COUNT
    bins["count"] /= len(run)
    return bins.astype({"curve": str})[list(CURVE_COLUMNS)]
