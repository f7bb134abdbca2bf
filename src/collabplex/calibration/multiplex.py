"""Calibration tables: a row for each pair of layers."""

import logging
import math
from dataclasses import asdict
from statistics import fmean

import pandas as pd

from collabplex.calibration.duplex import among_active, calibrate_pair
from collabplex.calibration.paper import follow_paper
from collabplex.settings.simulation import Simulation

log = logging.getLogger(__name__)

KEPT_MEASURES = ["nmi", "ami", "linked_nodes"]


def calibrate(
    pairs: pd.DataFrame, scenario: str, simulation: Simulation, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The estimates for each row of `compare_layers`, and the curves of the paper's protocol.

    The `simple` scenario takes all pairs of one multiplex, since it averages their clustering.
    """
    records = pairs.to_dict("records")
    common = None
    if scenario == "simple":
        common = fmean(among_active(pair, side, "clustering") for pair in records for side in "ab")
    rows, curves = [], []
    for pair in records:
        key = {"scenario": scenario, "layer_a": pair["layer_a"], "layer_b": pair["layer_b"]}
        estimates = asdict(calibrate_pair(pair, scenario, simulation, seed))
        paper, curve = follow_paper(pair, common, simulation, seed)
        note = "; ".join(estimates.pop("notes"))
        measures = {name: pair[name] for name in KEPT_MEASURES}
        measures |= {f"clustering_{side}": among_active(pair, side, "clustering") for side in "ab"}
        rows.append({**key, **estimates, "note": note, **asdict(paper), **measures})
        curves.append(pd.DataFrame({**key, **curve}))
        outcome = estimates["status"] + (f": {note}" if note else "")
        if not math.isnan(estimates["p_star"]):
            outcome = f"p* = {estimates['p_star']:.2f}, {outcome}"
        log.info("%s and %s (%s): %s", pair["layer_a"], pair["layer_b"], scenario, outcome)
    if not rows:
        return pd.DataFrame(), pd.DataFrame()
    return pd.DataFrame(rows).astype({"m_a": "Int64", "m_b": "Int64"}), pd.concat(curves)
