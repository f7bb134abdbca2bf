"""A bipartite network's structure as tables, with every fit, its range and its interval."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from collabplex._core.arrays import Ints
from collabplex._core.costs import structure_workers
from collabplex._core.frames import Tables
from collabplex._core.incidence import Incidence, row_counts
from collabplex._core.parallel import cores_to_use
from collabplex.measures.bipartite.structure import Projection, Structure
from collabplex.measures.fitting.likelihood import (
    Sample,
    fit_exponential,
    fit_power_tail,
    fit_stretched_exponential,
    tail_start,
)
from collabplex.measures.fitting.lines import FittedCurve, fit_line, well_filled
from collabplex.networks.sizes import SMALL_TEAM, dominance_note, most_links
from collabplex.settings.networks import FitRanges, Range


class StructureTables(Tables):
    """One network's row of Table 1, its curves, their exponents, and points on each fit."""

    summary: pd.DataFrame
    curves: pd.DataFrame
    exponents: pd.DataFrame
    fit_lines: pd.DataFrame

    FILE_NAMES = {"summary": "networks"}


def structure_tables(
    memberships: Incidence, ranges: FitRanges | None = None, threads: int | None = None
) -> StructureTables:
    """All that is measured on a network without its dates; on several cores if it is large."""
    useful = structure_workers(most_links(memberships))
    cores = cores_to_use(threads)
    structure = Structure.of(memberships, cores if threads else min(cores, useful))
    curves = structure.curves()
    small = Projection.onto_columns(memberships[row_counts(memberships) <= SMALL_TEAM])
    remarks = {
        "assortativity_small_teams": small.assortativity(),
        "note": dominance_note(memberships),
    }
    return StructureTables(
        pd.DataFrame([structure.summary() | remarks]),
        pd.concat(
            pd.DataFrame({"curve": name, **curve, "fitted": well_filled(curve)})
            for name, curve in curves.items()
        ),
        *fit_curves(curves, structure.samples(), ranges or FitRanges()),
    )


def fit_curves(
    curves: Mapping[str, pd.DataFrame], samples: Mapping[str, Ints], ranges: FitRanges
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The exponents, and points on each fitted function for drawing.

    Gammas are those of a decay, k^-gamma; slopes and betas keep their sign.
    """

    def tail(name: str, given: Range | None) -> Sample:
        return Sample.of(samples[name], *(given or (tail_start(samples[name]), None)))

    degree = samples["degree"]
    stretched = ranges.degree_stretched
    sizes = tail("actors_per_tie", ranges.actors_per_tie)
    fits = {
        "ties_per_actor_gamma": _as_decay(
            fit_line(curves["ties_per_actor"], *ranges.ties_per_actor)
        ),
        "ties_per_actor_tail_gamma": fit_power_tail(
            tail("ties_per_actor", ranges.ties_per_actor_tail)
        ),
        "actors_per_tie_scale": fit_exponential(sizes),
        "actors_per_tie_tail_gamma": fit_power_tail(sizes),
        "degree_tail_gamma": fit_power_tail(tail("degree", ranges.degree_tail)),
        "degree_stretched_alpha": fit_stretched_exponential(
            Sample.of(degree, *stretched) if stretched else Sample.from_mode(degree)
        ),
        "clustering_slope": fit_line(curves["clustering"], *ranges.clustering),
        "annd_beta": fit_line(curves["annd"], *ranges.annd),
        "tie_degree_slope": fit_line(curves["tie_degree"], *ranges.tie_degree),
        "tie_annd_beta": fit_line(curves["tie_annd"], *ranges.tie_annd),
    }
    table = pd.DataFrame(
        {"quantity": name, **found.fit._asdict(), "note": found.note}
        for name, found in fits.items()
    )
    points = [
        (name, k, value)
        for name, (fit, predict, _) in fits.items()
        if predict
        for ks in [np.geomspace(fit.k_min, fit.k_max, 40)]
        for k, value in zip(ks, predict(ks), strict=True)
    ]
    lines = pd.DataFrame(points, columns=["quantity", "k", "value"])
    return table.astype({"k_min": "Int64", "k_max": "Int64"}), lines


def _as_decay(found: FittedCurve) -> FittedCurve:
    fit = found.fit
    return found._replace(fit=fit._replace(value=-fit.value, low=-fit.high, high=-fit.low))
