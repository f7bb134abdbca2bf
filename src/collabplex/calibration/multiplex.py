"""Calibration tables: a row for each pair of layers."""

import logging
import math
from dataclasses import asdict
from statistics import fmean

import pandas as pd

from collabplex._core.frames import Tables, stacked
from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.calibration.duplex import Calibration, Pair, among_active, calibrate_pair
from collabplex.calibration.layer_store import LayerStore
from collabplex.calibration.paper import follow_paper
from collabplex.measures.multilayer.pairs import PairTables
from collabplex.settings.simulation import Simulation

log = logging.getLogger(__name__)

KEPT_MEASURES = ["nmi", "ami", "ami_exclusive", "shared_link_fraction", "linked_nodes"]


class CalibrationTables(Tables):
    """The estimates, and the curves of the paper's protocol."""

    calibration: pd.DataFrame
    curves: pd.DataFrame

    FILE_NAMES = {"curves": "calibration_curves"}


def calibrate(
    tables: PairTables,
    scenario: str,
    simulation: Simulation,
    seed: int,
    paper: bool = True,
    parallel_map: ParallelMap = map_in_process,
) -> CalibrationTables:
    """Calibrate each pair, and by the `paper`'s protocol too unless that is not wanted.

    The `simple` scenario takes all pairs of one multiplex, since it averages their clustering.
    """
    pairs = tables.pairs.to_dict("records")
    if not pairs:
        return CalibrationTables(pd.DataFrame(), pd.DataFrame())
    exclusive = {
        (row["layer_a"], row["layer_b"]): row for row in tables.exclusive.to_dict("records")
    }
    common = None
    if scenario == "simple":
        common = fmean(among_active(pair, side, "clustering") for pair in pairs for side in "ab")
    store = LayerStore(parallel_map)
    rows, curves = [], []
    for pair in pairs:
        a, b = pair["layer_a"], pair["layer_b"]
        key = {"scenario": scenario, "layer_a": a, "layer_b": b}
        found = calibrate_pair(pair, scenario, simulation, seed, store)
        if (a, b) in exclusive:
            apart = calibrate_pair(
                exclusive[a, b], scenario, simulation, seed, store, interval=False
            )
        else:
            apart = found if pair["shared_link_fraction"] == 0 else Calibration(status="")
        row = {**key, **asdict(found), "note": "; ".join(found.notes)}
        del row["notes"]
        row |= {"p_star_exclusive": apart.p_star, "status_exclusive": apart.status}
        if paper:
            followed, curve = follow_paper(pair, common, simulation, seed, store)
            row |= asdict(followed)
            curves.append(pd.DataFrame({**key, **curve}))
        rows.append(row | _measures(pair))
        log.info("%s and %s (%s): %s", a, b, scenario, _in_brief(found))
    calibration = pd.DataFrame(rows).astype({"m_a": "Int64", "m_b": "Int64"})
    return CalibrationTables(calibration, stacked(curves))


def _in_brief(found: Calibration) -> str:
    estimate = "" if math.isnan(found.p_star) else f"p* = {found.p_star:.2f}, "
    return estimate + ": ".join([found.status, *found.notes])


def _measures(pair: Pair) -> dict[str, float]:
    targets = {f"clustering_{side}": among_active(pair, side, "clustering") for side in "ab"}
    return {name: pair[name] for name in KEPT_MEASURES} | targets
