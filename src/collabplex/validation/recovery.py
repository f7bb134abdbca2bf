"""Tests of the estimators: grow networks with known parameters, and estimate those again."""

import math
from typing import Any

import numpy as np
import pandas as pd

from collabplex._core.seeds import random_stream
from collabplex.calibration.duplex import calibrate_pair
from collabplex.calibration.paper import nmi_response
from collabplex.measures.bipartite.attachment import Events
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.multilayer.pairs import examine_whole
from collabplex.models.bipartite import Sublinear, cond_mat_template
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Recovery, Simulation

JUDGED_FROM = 1000
"""Sizes from this one up are pooled in the summary. Larger ones get fewer trials."""


def recover_p_star(m: int, p: float, simulation: Simulation, seed: int) -> pd.DataFrame:
    """Grow duplexes of each size with a random p*, and estimate it by AMI and by NMI.

    Each trial gives a row for `p_star`, for `p_star_paper` and for `p`. The comparison favours the
    paper's protocol, which is given the planted p and reports its nearest p* even when out of
    range.
    """
    paper_response = nmi_response(
        DuplexModel(simulation.nodes, (m, m), (p, p)), simulation.realisations, seed
    )
    settings, rows = simulation.recovery, []
    for nodes in settings.nodes:
        trials = min(math.ceil(settings.trials * JUDGED_FROM / nodes), settings.trials)
        for trial in range(trials):
            # Each trial has seeds of its own, so that the trials' errors are independent.
            stream = random_stream(seed, "recovery", nodes, m, p, trial)
            planted = stream.random()
            growth_seed, analysis_seed = stream.integers(2**31, size=2).tolist()
            grown = DuplexModel(nodes, (m, m), (p, p)).grow(planted, growth_seed)
            duplex = Multiplex.of_graphs(dict(zip("ab", grown, strict=True)))
            pair = examine_whole(duplex, analysis_seed).pairs.to_dict("records")[0]
            found = calibrate_pair(pair, "generic", simulation, analysis_seed)
            key = {"size": nodes, "m": m, "p": p, "trial": trial}
            by_paper = paper_response.match(pair["nmi"]).nearest if paper_response else math.nan
            p_star = Fit(found.p_star, low=found.p_star_low, high=found.p_star_high)
            rows += [
                _row("p_star", key, planted, p_star) | {"status": found.status},
                _row("p_star_paper", key, planted, Fit(by_paper)),
                _row("p", key, p, Fit(found.p_a, low=found.p_a_low, high=found.p_a_high)),
            ]
    return pd.DataFrame(rows)


def recover_alpha(settings: Recovery, seed: int) -> pd.DataFrame:
    """Grow networks by the sublinear model with known alphas, and estimate alpha from each."""
    rows = []
    for ties in settings.nodes:
        template = cond_mat_template(ties)
        for alpha in settings.alpha:
            for trial in range(5 * settings.trials):
                grown = Sublinear(alpha).grow(template, seed, trial)
                fit, _ = Events.of(grown, np.zeros(ties, np.int64), 1).estimate_alpha()
                rows.append(_row("alpha", {"size": ties, "trial": trial}, alpha, fit))
    return pd.DataFrame(rows)


def _row(estimator: str, key: dict[str, Any], planted: float, fit: Fit) -> dict[str, Any]:
    estimate = {"estimate": fit.value, "low": fit.low, "high": fit.high}
    return {"estimator": estimator, **key, "planted": planted, **estimate}


def summarise_recovery(trials: pd.DataFrame) -> pd.DataFrame:
    """Tabulate each estimator's absolute error and coverage, by size and pooled from 1,000 up.

    Coverage is the share of the intervals that hold the planted value.
    """
    covered = trials["planted"].between(trials["low"], trials["high"]).astype(float)
    trials = trials.assign(
        error=(trials["estimate"] - trials["planted"]).abs(),
        covered=covered.where(trials["low"].notna()),
    )
    groups = []
    for estimator, own in trials.groupby("estimator"):
        groups += [(estimator, str(size), rows) for size, rows in own.groupby("size")]
        groups.append((estimator, f"from {JUDGED_FROM}", own[own["size"] >= JUDGED_FROM]))
    return pd.DataFrame(
        {
            "estimator": estimator,
            "size": size,
            "trials": len(rows),
            "estimated": rows["estimate"].count(),
            "mean_error": rows["error"].mean(),
            "largest_error": rows["error"].max(),
            "coverage": rows["covered"].mean(),
        }
        for estimator, size, rows in groups
    )
