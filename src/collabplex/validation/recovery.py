"""Tests of the estimators: grow networks with known parameters, and estimate those again."""

import itertools
import math
from typing import Any

import numpy as np
import pandas as pd

from collabplex._core.seeds import random_stream
from collabplex.calibration.duplex import calibrate_pair
from collabplex.calibration.paper import nmi_response
from collabplex.measures.attachment_tables import measure_attachment
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.layers.communities import find_communities
from collabplex.measures.multilayer.pairs import measure_multiplex
from collabplex.measures.multilayer.similarity import compare_partitions
from collabplex.models.bipartite import Sublinear, cond_mat_template
from collabplex.models.triadic import DuplexModel
from collabplex.networks.bipartite import Bipartite
from collabplex.networks.graph import from_links, links
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Recovery, Simulation

MOST_ISOLATED = 0.3
FEWEST_YEARS, MOST_YEARS = 3, 20
JUDGED_FROM = 1000
"""Sizes from this one up are pooled in the summary. Larger ones get fewer trials."""


def recover_p_star(m: int, p: float, simulation: Simulation, seed: int) -> pd.DataFrame:
    """Grow duplexes of each size with a random p*, and estimate it by AMI and by NMI.

    Each trial gives a row for `p_star`, for `p_star_paper` and for `p`. Ours are estimated with up
    to 30% of isolated nodes added. The comparison favours the paper's protocol, which gets none, is
    given the planted p, and reports its nearest p* even when out of range.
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
            nmi = compare_partitions(*(find_communities(g, analysis_seed) for g in grown)).nmi
            isolated = stream.uniform(0, MOST_ISOLATED)
            everyone = round(nodes / (1 - isolated))
            padded = (from_links(everyone, *links(graph).T) for graph in grown)
            duplex = Multiplex.of_graphs(dict(zip("ab", padded, strict=True)))
            pair = measure_multiplex(duplex, analysis_seed).pairs.to_dict("records")[0]
            found = calibrate_pair(pair, simulation, analysis_seed)
            key = {"size": nodes, "m": m, "p": p, "isolated": isolated, "trial": trial}
            by_paper = paper_response.match(nmi).nearest if paper_response else math.nan
            p_star = Fit(found.p_star, low=found.p_star_low, high=found.p_star_high)
            rows += [
                _row("p_star", key, planted, p_star) | {"status": found.status},
                _row("p_star_paper", key, planted, Fit(by_paper)),
                _row("p", key, p, Fit(found.p_a, low=found.p_a_low, high=found.p_a_high)),
            ]
    return pd.DataFrame(rows)


def recover_alpha(settings: Recovery, seed: int) -> pd.DataFrame:
    """Grow networks by the sublinear model with known alphas, and estimate alpha from each.

    The ties are dated only by their year, of which there are 3 to 20, and shuffled within it.
    """
    rows = []
    for ties in settings.nodes:
        template = cond_mat_template(ties)
        for alpha, trial in itertools.product(settings.alpha, range(5 * settings.trials)):
            stream = random_stream(seed, "recovery of alpha", ties, alpha, trial)
            growth_seed, analysis_seed = stream.integers(2**31, size=2).tolist()
            years = int(stream.integers(FEWEST_YEARS, MOST_YEARS + 1))
            dates = np.datetime64("2000") + np.arange(ties) * years // ties
            grown = Sublinear(alpha).grow(template, growth_seed)
            shuffled = grown[np.lexsort((stream.random(ties), dates))]
            network = Bipartite.of_memberships(shuffled, dates.astype("datetime64[D]"))
            found = measure_attachment(network, seed=analysis_seed).overall.iloc[0]
            fit = Fit(found["alpha"], low=found["alpha_low"], high=found["alpha_high"])
            rows.append(_row("alpha", {"size": ties, "years": years, "trial": trial}, alpha, fit))
    return pd.DataFrame(rows)


def _row(estimator: str, key: dict[str, Any], planted: float, fit: Fit) -> dict[str, Any]:
    estimate = {"estimate": fit.value, "low": fit.low, "high": fit.high}
    return {"estimator": estimator, **key, "planted": planted, **estimate}


def summarise_recovery(trials: pd.DataFrame) -> pd.DataFrame:
    """Tabulate each estimator's errors and coverage, by size and pooled from 1,000 up.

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
            "bias": (rows["estimate"] - rows["planted"]).mean(),
            "mean_error": rows["error"].mean(),
            "largest_error": rows["error"].max(),
            "coverage": rows["covered"].mean(),
        }
        for estimator, size, rows in groups
    )
