"""Calibration tables: a row for each pair of layers."""

import logging
from dataclasses import asdict

import pandas as pd

from collabplex.calibration.duplex import calibrate_pair
from collabplex.calibration.paper import follow_paper
from collabplex.config import Simulation

log = logging.getLogger(__name__)

KEPT_MEASURES = ["clustering_a", "clustering_b", "nmi", "ami", "linked_nodes"]


def calibrate(
    pairs: pd.DataFrame, scenario: str, simulation: Simulation, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The estimates for each row of `compare_layers`, and the curves of the paper's protocol.

    The `simple` scenario takes all pairs of one multiplex, since it averages their clustering.
    """
    common = None
    if scenario == "simple":
        common = float(pairs[["clustering_a", "clustering_b"]].to_numpy().mean())
    rows, curves = [], []
    for pair in pairs.to_dict("records"):
        key = {"scenario": scenario, "layer_a": pair["layer_a"], "layer_b": pair["layer_b"]}
        estimates = asdict(calibrate_pair(pair, scenario, simulation, seed))
        paper, curve = follow_paper(pair, common, simulation, seed)
        note = "; ".join(estimates.pop("notes"))
        measures = {name: pair[name] for name in KEPT_MEASURES}
        rows.append({**key, **estimates, "note": note, **asdict(paper), **measures})
        curves.append(pd.DataFrame({**key, **curve}))
        log.info(
            "%s and %s, %s: p* = %.2f (%s)%s",
            *(pair["layer_a"], pair["layer_b"], scenario, estimates["p_star"]),
            *(estimates["status"], f": {note}" if note else ""),
        )
    if not rows:
        return pd.DataFrame(), pd.DataFrame()
    return pd.DataFrame(rows).astype({"m_a": "Int64", "m_b": "Int64"}), pd.concat(curves)
