"""The calibration of every pair of layers of a multiplex, as tables."""

import logging
import math
from dataclasses import asdict
from statistics import fmean

import numpy as np
import pandas as pd

from collabplex._core.frames import Tables, stacked
from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.calibration.duplex import Calibration, Pair, calibrate_pair
from collabplex.calibration.layer_store import LayerStore
from collabplex.calibration.paper import among_active, follow_paper
from collabplex.measures.multilayer.pairs import PairTables
from collabplex.settings.simulation import Simulation

log = logging.getLogger(__name__)

SHARED_TEAMS_MATTER = 0.1
"""By how much the teams on both layers have to move p* for the status `shared_teams`."""
_OF_EACH_LAYER = ("linked", "mean_degree_linked", "clustering_linked", "largest_share")
KEPT_MEASURES = [
    *("nmi", "ami", "ami_exclusive", "shared_link_fraction", "linked_nodes"),
    *(f"{measure}_{side}" for measure in _OF_EACH_LAYER for side in "ab"),
]


class CalibrationTables(Tables):
    """The parameters of the triadic closure model for each pair of layers.

    In the model, a new node makes m links on each layer. Its first link goes to the same node on
    both layers with probability p*, and each further link closes a triangle with probability p. A
    layer's p solves clustering(model) = clustering(data), and p* then solves AMI(model) =
    AMI(data), where AMI is the adjusted mutual information of the two layers' communities.

    Attributes
    ----------
    calibration : pandas.DataFrame
        A row for each pair ``layer_a``, ``layer_b``, with ``m_a``, ``m_b``, ``p_a``, ``p_b`` and
        ``p_star``, and 95% intervals in the columns that end in ``_low`` and ``_high``. ``status``
        is "ok", "at_limit", "unreliable", "shared_teams", "out_of_range" or "too_small", and
        ``note`` says why. An estimate that cannot be made is NaN. With "shared_teams", read
        ``p_star_exclusive``, which leaves out the teams that are on both layers. The columns with
        ``paper`` in their names follow the paper, which matches NMI on simulations of a fixed size
        and so gives a biased p*.
    curves : pandas.DataFrame
        For each pair, the model's ``nmi`` against ``p_star``, from which ``p_star_paper`` was read.
        It is empty if the paper's protocol was not asked for.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).
    """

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
    """Calibrate the model for each pair of layers, with and without the teams on both layers.

    If `paper` is true, the estimates of the paper's protocol are added. In the `simple` scenario
    that protocol averages the clustering of all layers, so `tables` must hold all the pairs of one
    multiplex.
    """
    pairs = tables.pairs.to_dict("records")
    if not pairs:
        return CalibrationTables(pd.DataFrame(), pd.DataFrame())
    exclusive = {
        (row["layer_a"], row["layer_b"]): row for row in tables.exclusive.to_dict("records")
    }
    common_clustering = None
    if scenario == "simple":
        clustering = [among_active(pair, side, "clustering") for pair in pairs for side in "ab"]
        common_clustering = fmean(clustering)
    store = LayerStore(parallel_map)
    rows, curves = [], []
    for pair in pairs:
        a, b = pair["layer_a"], pair["layer_b"]
        key = {"scenario": scenario, "layer_a": a, "layer_b": b}
        found = calibrate_pair(pair, simulation, seed, store)
        if (a, b) in exclusive:
            unshared = calibrate_pair(exclusive[a, b], simulation, seed, store)
            _weigh_shared_teams(pair, found, unshared)
        elif pair["shared_link_fraction"] == 0:
            unshared = found
        else:
            # The teams are not known, so nothing can be said about those on both layers.
            unshared = Calibration(status="")
        row = {**key, **asdict(found), "note": "; ".join(found.notes)}
        del row["notes"]
        row |= {
            "p_star_exclusive": unshared.p_star,
            "p_star_exclusive_low": unshared.p_star_low,
            "p_star_exclusive_high": unshared.p_star_high,
            "status_exclusive": unshared.status,
        }
        if paper:
            by_paper, curve = follow_paper(pair, common_clustering, simulation, seed, store)
            row |= asdict(by_paper)
            curves.append(pd.DataFrame({**key, **curve}))
        rows.append(row | _measures(pair))
        log.info("%s and %s (%s): %s", a, b, scenario, _in_brief(found))
    calibration = pd.DataFrame(rows).astype({"m_a": "Int64", "m_b": "Int64"})
    return CalibrationTables(calibration, stacked(curves))


def _weigh_shared_teams(pair: Pair, found: Calibration, unshared: Calibration) -> None:
    """Flag a pair whose p* is moved by the teams on both layers."""
    shift = abs(found.nearest_p_star - unshared.p_star)
    without = f"p* = {unshared.p_star:.2f}"
    if math.isnan(unshared.p_star):
        # With no p* to compare, the change in AMI is read off the pair's own curve.
        shift = abs(pair["ami"] - np.nan_to_num(pair["ami_exclusive"])) / found.ami_model_max
        without = f"there is no p* ({'; '.join(unshared.notes)})"
    note = f"without the teams on both layers, {without}"
    if shift > SHARED_TEAMS_MATTER and not (
        math.isnan(found.p_star) and math.isnan(unshared.p_star)
    ):
        # This outranks `out_of_range` too, when it is those teams that put AMI out of range.
        found.status = "shared_teams"
        found.notes.append(note)


def _in_brief(found: Calibration) -> str:
    """Word one pair's result for the log."""
    estimate = "" if math.isnan(found.p_star) else f"p* = {found.p_star:.2f}, "
    return estimate + ": ".join([found.status, *found.notes])


def _measures(pair: Pair) -> dict[str, float]:
    """Select the measures of the data that the table shows beside the estimates."""
    targets = {f"clustering_{side}": among_active(pair, side, "clustering") for side in "ab"}
    return {name: pair[name] for name in KEPT_MEASURES} | targets
