"""The paper's own protocol: p and p* from simulations of a fixed size, with p* matched on NMI.

NMI depends on the number of nodes, so this p* is biased. It is there to compare with the paper.
"""

import functools
import math
from dataclasses import dataclass

import pandas as pd

from collabplex.calibration.curves import Response
from collabplex.calibration.duplex import (
    P_STAR_MARKS,
    SIMPLE_M,
    Pair,
    have_collapsed,
    links_per_node,
    match_clustering,
)
from collabplex.calibration.layer_store import LayerStore
from collabplex.calibration.sweeps import sweep_p_star
from collabplex.models.triadic import DuplexModel
from collabplex.settings.simulation import MAX_M, MIN_LINKED_NODES, Simulation


@dataclass
class PaperCalibration:
    """The protocol's estimates for one pair, NaN where there is none."""

    p_paper: float = math.nan
    """The simple scenario's one p for all layers."""
    p_paper_a: float = math.nan
    p_paper_b: float = math.nan
    p_star_paper: float = math.nan
    status_paper: str = "out_of_range"


def among_active(pair: Pair, side: str, measure: str) -> float:
    """Return a layer's `mean_degree` or `clustering`, averaged over the nodes with a team on it.

    These include isolated nodes, as in the paper. `side` is "a" or "b". With `active: any`, the
    people who are only on other layers would lower both means, and with them the model's m and p.
    """
    return float(pair[f"{measure}_{side}"] * (pair["nodes"] / pair[f"active_{side}"]))


def follow_paper(
    pair: Pair,
    common_clustering: float | None,
    simulation: Simulation,
    seed: int,
    store: LayerStore | None = None,
) -> tuple[PaperCalibration, pd.DataFrame]:
    """Estimate p and p* as the paper does; also return the curve of NMI against p* that was used.

    Given a `common_clustering`, both layers have m = 2 and the p that gives that clustering.
    Otherwise each layer's m and p follow from its own mean degree and clustering.
    """
    result, no_curve = PaperCalibration(), pd.DataFrame({"p_star": [], "nmi": []})
    if pair["linked_nodes"] < MIN_LINKED_NODES:
        return PaperCalibration(status_paper="too_small"), no_curve
    if common_clustering is None:
        m_a, m_b = (links_per_node(among_active(pair, side, "mean_degree")) for side in "ab")
        target_a, target_b = (among_active(pair, side, "clustering") for side in "ab")
    else:
        m_a = m_b = SIMPLE_M
        target_a = target_b = common_clustering
    match_a = match_clustering(target_a, m_a, simulation.nodes, seed) if m_a <= MAX_M else None
    match_b = match_clustering(target_b, m_b, simulation.nodes, seed) if m_b <= MAX_M else None
    p_a = match_a.estimate if match_a else math.nan
    p_b = match_b.estimate if match_b else math.nan
    result.p_paper_a, result.p_paper_b = p_a, p_b
    if common_clustering is not None:
        result.p_paper = p_a
    if math.isnan(p_a) or math.isnan(p_b) or math.isnan(pair["nmi"]):
        return result, no_curve

    model = DuplexModel(simulation.nodes, (m_a, m_b), (p_a, p_b))
    response = nmi_response(model, simulation.realisations, seed, store)
    if response is None:
        return result, no_curve
    found = response.match(pair["nmi"])
    result.p_star_paper, result.status_paper = found.estimate, found.status
    if found.status == "ok" and any(match and match.status != "ok" for match in (match_a, match_b)):
        result.status_paper = "at_limit"
    return result, pd.DataFrame({"p_star": response.parameters[::50], "nmi": response.mean[::50]})


@functools.lru_cache(maxsize=1)
def nmi_response(
    model: DuplexModel, realisations: int, seed: int, store: LayerStore | None = None
) -> Response | None:
    """Simulate NMI against p*, or return None if the layers collapse to one community.

    The last result is cached, because all pairs of the simple scenario share one model.
    """
    scores = sweep_p_star(model, P_STAR_MARKS, seed, range(realisations), store)
    return None if have_collapsed(scores) else Response.of_sweep(scores, "nmi")
