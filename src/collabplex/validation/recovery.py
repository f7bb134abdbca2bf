"""Whether the estimators work: plant known parameters, and see what comes back."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from collabplex._core.seeds import random_stream
from collabplex.calibration.duplex import calibrate_pair
from collabplex.calibration.paper import nmi_response
from collabplex.measures.bipartite.attachment import Events
from collabplex.measures.multilayer.pairs import examine_whole
from collabplex.models.bipartite import Sublinear, cond_mat_template
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Recovery, Simulation

JUDGED_FROM = 1000


def recover_p_star(m: int, p: float, simulation: Simulation, seed: int) -> pd.DataFrame:
    """Duplexes of each size with a random p*, and both estimates of it.

    The paper's protocol is given the planted p and always gets the nearest p* that it has, both
    of which favour it.
    """
    papers = nmi_response(
        DuplexModel(simulation.nodes, (m, m), (p, p)), simulation.realisations, seed
    )
    settings, rows = simulation.recovery, []
    for nodes in settings.nodes:
        for trial in range(min(math.ceil(settings.trials * JUDGED_FROM / nodes), settings.trials)):
            # Each trial has seeds of its own, or all would share one calibration's luck.
            stream = random_stream(seed, "recovery", nodes, m, p, trial)
            planted, (growth_seed, own_seed) = (
                stream.random(),
                stream.integers(2**31, size=2).tolist(),
            )
            grown = DuplexModel(nodes, (m, m), (p, p)).grow(planted, growth_seed)
            duplex = Multiplex(dict(zip("ab", grown, strict=True)))
            pair = examine_whole(duplex, own_seed).pairs.to_dict("records")[0]
            found = calibrate_pair(pair, "generic", simulation, own_seed)
            key = {"size": nodes, "m": m, "p": p, "trial": trial}
            by_paper = papers.match(pair["nmi"]).nearest if papers else math.nan
            rows += [
                _row("p_star", key, planted, found.p_star, found.p_star_low, found.p_star_high)
                | {"status": found.status},
                _row("p_star_paper", key, planted, by_paper),
                _row("p", key, p, found.p_a, found.p_a_low, found.p_a_high),
            ]
    return pd.DataFrame(rows)


def recover_alpha(settings: Recovery, seed: int) -> pd.DataFrame:
    """Ties grown by the sublinear model, and the maximum-likelihood alpha of each run."""
    rows = []
    for ties in settings.nodes:
        template = cond_mat_template(ties)
        for alpha in settings.alpha:
            for trial in range(5 * settings.trials):
                grown = Sublinear(alpha).grow(template, seed, trial)
                fit = Events.of(grown, np.zeros(ties, np.int64), 1).estimate_alpha()[0]
                rows.append(_row("alpha", {"size": ties, "trial": trial}, alpha, *fit[:3]))
    return pd.DataFrame(rows)


def _row(
    estimator: str,
    key: dict[str, Any],
    planted: float,
    estimate: float,
    low: float = math.nan,
    high: float = math.nan,
) -> dict[str, Any]:
    return {
        "estimator": estimator,
        **key,
        "planted": planted,
        "estimate": estimate,
        "low": low,
        "high": high,
    }


def summarise_recovery(trials: pd.DataFrame) -> pd.DataFrame:
    """Mean absolute error and coverage for each size, and pooled from 1,000 up."""
    trials = trials.assign(
        error=(trials["estimate"] - trials["planted"]).abs(),
        covered=trials["planted"]
        .between(trials["low"], trials["high"])
        .astype(float)
        .where(trials["low"].notna()),
    )

    def groups() -> Iterable[tuple[str, str, pd.DataFrame]]:
        for estimator, own in trials.groupby("estimator"):
            yield from ((str(estimator), str(size), rows) for size, rows in own.groupby("size"))
            yield str(estimator), f"from {JUDGED_FROM}", own[own["size"] >= JUDGED_FROM]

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
        for estimator, size, rows in groups()
    )
