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
    RANKED_CURVES,
    Curves,
    Search,
    misfit,
    rank,
    scored_curves,
)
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


class Realisation(NamedTuple):
    """What is kept of one grown network."""

    curves: Curves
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


@dataclass(frozen=True)
class Mimicry:
    """The growing of models that mimic one network."""

    template: Template
    ranges: FitRanges = field(default_factory=FitRanges)
    realisations: int = 8
    seed: int = 1
    threads: int = 1

    @classmethod
    def of(cls, memberships: Incidence, study: BipartiteStudy, seed: int, threads: int = 1) -> Self:
        """With the study's settings."""
        settings = study.models or BipartiteModels()
        template = Template.of(memberships, settings.ties, settings.p_new)
        return cls(template, study.fits, settings.realisations, seed, threads)

    def paper_models(self) -> ModelSweeps:
        """The sweeps over alpha, p_TF and q behind the paper's Figs. 9 to 16."""
        models, curves = _tables(PAPER_MODELS, list(map(self.realise, PAPER_MODELS)))
        return ModelSweeps(models, curves, *self.assembly_attachment())

    def assembly_attachment(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The team assembly model's attachment rule after the first quarter of a run: Fig. 14."""
        quarter = 4 * np.arange(self.template.ties) // self.template.ties
        grown = TeamAssembly(0.9).grow(self.template, self.seed)
        tables = attachment_tables(grown, quarter - 1, QUARTERS, self.ranges.attachment)
        rows = pd.concat([tables.overall.assign(period="all"), tables.periods])
        return rows[tables.periods.columns], tables.curves

    def ranked_models(self, curves: pd.DataFrame) -> RankedModels:
        """Each model at its best parameters, with its distance from the data's `curves`."""
        data = {name: curves[curves["curve"] == name] for name in DISTANCE_CURVES}
        scored = scored_curves(data)
        if not scored:
            note = "the network is too small to tell the models apart"
            table = pd.DataFrame({"model": list(MODELS), "note": note})
            return RankedModels(_in_order(table), pd.DataFrame())
        search = Search(data, self.template, self.seed, self.threads)
        models = [search.best(family) for family in MODELS.values()]
        runs = list(map(self.realise, models))
        scores = pd.DataFrame(misfit(data, [one.curves for one in run]) for run in runs)
        table, model_curves = _tables(models, runs)
        for row, model in enumerate(models):
            for curve in set(model.copied_curves) & set(DISTANCE_CURVES):
                scores.loc[row, f"distance_{curve}"] = np.nan
        table = pd.concat([table, scores], axis=1).assign(rank=rank(scores))
        table["note"] = f"scored only on {', '.join(scored)}" * (len(scored) < len(RANKED_CURVES))
        return RankedModels(_in_order(table), model_curves)

    def realise(self, model: Model) -> list[Realisation]:
        """Grow and measure the model. Its attachment rule is that of the run's second half."""

        def measured(number: int) -> Realisation:
            grown = model.grow(self.template, self.seed, number)
            structure = Structure.of(grown)
            curves, summary = structure.curves(), structure.summary()
            measures = {name: summary[name] for name in KEPT_MEASURES}
            measures["beta"] = fit_line(curves["annd"], *self.ranges.annd).fit.value
            measures["tie_beta"] = fit_line(curves["tie_annd"], *self.ranges.tie_annd).fit.value
            if model.grows_in_time:
                late = np.where(2 * np.arange(grown.shape[0]) < grown.shape[0], -1, 0)
                overall = attachment_tables(grown, late, [None], self.ranges.attachment).overall
                measures["measured_alpha"] = overall["alpha"].item()
                measures["measured_alpha_paper"] = overall["alpha_paper"].item()
            return Realisation(curves, measures)

        return list(map_in_threads(measured, range(self.realisations), self.threads))


def _in_order(models: pd.DataFrame) -> pd.DataFrame:
    """The best first, and with the same columns whether or not they could be filled."""
    columns = [
        *("model", *PARAMETERS, "rank", "score", "score_low", "score_high", "distance", "scatter"),
        *(f"distance_{curve}" for curve in DISTANCE_CURVES),
        *(
            *KEPT_MEASURES,
            "beta",
            "beta_sd",
            "tie_beta",
            "measured_alpha",
            "measured_alpha_paper",
            "note",
        ),
    ]
    table = models.reindex(columns=columns).astype({"rank": "Int64"})
    return table.sort_values(["score", "distance"], ignore_index=True)


def _tables(
    models: Sequence[Model], runs: Sequence[Sequence[Realisation]]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    rows, curves = [], []
    for model, run in zip(models, runs, strict=True):
        key = {"model": model.name, **dict.fromkeys(PARAMETERS, np.nan), **asdict(model)}
        measures = pd.DataFrame(realisation.measures for realisation in run)
        rows.append({**key, **measures.mean(), "beta_sd": measures["beta"].std()})
        for name in run[0].curves:
            spread = _spread([realisation.curves[name] for realisation in run], name)
            curves.append(pd.DataFrame({**key, "curve": name, **spread}))
    return pd.DataFrame(rows), pd.concat(curves)


def _spread(curves: Sequence[pd.DataFrame], name: str) -> pd.DataFrame:
    """Each bin's mean over the realisations, and its lowest and highest value."""
    bins = pd.concat(curves).groupby("k_min")
    spread = bins.agg(
        k=("k", "mean"),
        value=("value", "mean"),
        low=("value", "min"),
        high=("value", "max"),
        count=("count", "sum"),
    )
    if name not in ("clustering", "annd", "tie_annd"):
        # A realisation with nothing in a bin has probability 0 there, not an unknown one.
        present = bins.size() / len(curves)
        spread["value"] *= present
        spread["low"] = spread["low"].where(present == 1, 0)
    spread["fitted"] = spread["count"] >= MIN_BIN_COUNT
    return spread.assign(count=spread["count"] / len(curves)).reset_index(drop=True)
