"""The triadic model's parameters for a pair of layers: m, then p, then p*."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from collabplex.calibration.curves import Match, Response
from collabplex.calibration.layer_store import LayerStore
from collabplex.calibration.sweeps import clustering_curve, even_marks, sweep_p_star
from collabplex.models.triadic import DuplexModel
from collabplex.settings.simulation import MAX_M, MIN_LINKED_NODES, Simulation

Pair: TypeAlias = Mapping[Hashable, Any]
"""A row of `measures.layers.compare_layers`."""

SIMPLE_M = 2
P_STAR_MARKS = even_marks(5)
# Nodes behind each point of AMI against p*, which then gives p* to about 0.005.
ESTIMATE_SAMPLE = 40_000
STATUSES = ("ok", "at_limit", "unreliable", "out_of_range", "too_small")
"""From best to worst; a pair gets the worst that applies."""


@dataclass
class Calibration:
    """The estimates for one pair. Those that the data or the model cannot give are NaN."""

    m_a: float = math.nan
    m_b: float = math.nan
    p_a: float = math.nan
    p_b: float = math.nan
    p_a_low: float = math.nan
    p_a_high: float = math.nan
    p_b_low: float = math.nan
    p_b_high: float = math.nan
    p_star: float = math.nan
    p_star_low: float = math.nan
    p_star_high: float = math.nan
    ami_model_max: float = math.nan
    nearest_p_a: float = math.nan
    """With the next two: the model's nearest approach, also where it is out of range."""
    nearest_p_b: float = math.nan
    nearest_p_star: float = math.nan
    status: str = "ok"
    notes: list[str] = field(default_factory=list)

    def flag(self, status: str, note: str) -> None:
        """Record a reason for doubt."""
        self.status = max(self.status, status, key=STATUSES.index)
        self.notes.append(note)

    def accept(self, found: Match, subject: str) -> float:
        """The estimate, with a flag if its target lies outside the model's range."""
        if found.status != "ok":
            self.flag(found.status, found.note(subject))
        return found.estimate


class _Layer(NamedTuple):
    m: int
    p: float = math.nan
    low: float = math.nan
    high: float = math.nan
    nearest_p: float = math.nan


def among_active(pair: Pair, side: str, measure: str) -> float:
    """A layer's `mean_degree` or `clustering` over the nodes that have a team on it.

    With `active: any`, other layers' people would dilute it, and so set the model's m and p.
    """
    return float(pair[f"{measure}_{side}"] * (pair["nodes"] / pair[f"active_{side}"]))


def links_per_node(mean_degree: float) -> int:
    """m: half the mean degree, rounded, and at least 2, since m = 1 grows trees."""
    return max(2, math.floor(mean_degree / 2 + 0.5))


def match_clustering(clustering: float, m: int, nodes: int, seed: int) -> Match:
    """p: where the model's mean clustering equals `clustering`."""
    return Response.of_clustering(clustering_curve(m, nodes, seed)).match(clustering)


def have_collapsed(scores: pd.DataFrame) -> bool:
    """Whether one community holds most nodes in over a quarter of a sweep's duplexes."""
    return bool((scores["largest_share"] > 0.5).mean() > 0.25)


def calibrate_pair(
    pair: Pair,
    scenario: str,
    simulation: Simulation,
    seed: int,
    store: LayerStore | None = None,
    interval: bool = True,
) -> Calibration:
    """Match clustering and AMI on simulations of the data's own size.

    The `simple` scenario has m = 2; the `generic` one takes m from each layer's mean degree.
    Without the need for an `interval` on p*, a large network takes fewer realisations.
    """
    result = Calibration()
    if pair["linked_nodes"] < MIN_LINKED_NODES:
        result.flag(
            "too_small",
            f"only {pair['linked_nodes']} nodes have a link on both layers; "
            f"it takes {MIN_LINKED_NODES}",
        )
        return result

    a, b = (_calibrate_layer(pair, side, scenario, simulation.nodes, seed, result) for side in "ab")
    result.m_a, result.p_a, result.p_a_low, result.p_a_high, result.nearest_p_a = a
    result.m_b, result.p_b, result.p_b_low, result.p_b_high, result.nearest_p_b = b
    # Only the simple scenario is drawn at its limit, so only it needs p* when p is out of range.
    p_is_known = result.status != "out_of_range"
    if p_is_known or scenario == "simple":
        nodes = min(pair["linked_nodes"], simulation.nodes)
        model = DuplexModel(nodes, (a.m, b.m), (a.nearest_p, b.nearest_p))
        realisations = simulation.interval_realisations
        if not interval:
            realisations = min(realisations, max(math.ceil(ESTIMATE_SAMPLE / nodes), 2))
        scores = sweep_p_star(model, P_STAR_MARKS, seed, range(realisations), store)
        _calibrate_p_star(pair, scores, p_is_known, result)
    return result


def _calibrate_layer(
    pair: Pair, side: str, scenario: str, most_nodes: int, seed: int, result: Calibration
) -> _Layer:
    name, active = pair[f"layer_{side}"], pair[f"active_{side}"]
    if (share := pair[f"largest_share_{side}"]) > 0.5:
        result.flag("unreliable", f"one community holds {share:.0%} of the linked nodes of {name}")
    if (share := 1 - (pair["nodes"] - pair[f"isolated_{side}"]) / active) > 0.25:
        result.flag(
            "ok", f"{share:.0%} of the people on {name} have no link there, which lowers its p"
        )
    m = (
        SIMPLE_M
        if scenario == "simple"
        else links_per_node(among_active(pair, side, "mean_degree"))
    )
    if m > MAX_M:
        result.flag("out_of_range", f"{name} needs m = {m}, above the model's range (2 to {MAX_M})")
        return _Layer(m)
    response = Response.of_clustering(clustering_curve(m, min(active, most_nodes), seed))
    found = response.match(among_active(pair, side, "clustering"))
    if math.isnan(p := result.accept(found, f"the clustering of {name}")):
        return _Layer(m, nearest_p=found.nearest)
    return _Layer(m, p, *response.interval(found.target), p)


def _calibrate_p_star(
    pair: Pair, scores: pd.DataFrame, p_is_known: bool, result: Calibration
) -> None:
    if have_collapsed(scores):
        result.flag("out_of_range", "the model's layers collapse to one community at this m and p")
        return
    if math.isnan(ami := pair["ami"]):
        result.flag("out_of_range", "AMI is undefined for these two partitions")
        return
    response = Response.of_sweep(scores, "ami")
    found = response.match(ami)
    result.nearest_p_star = found.nearest
    if p_is_known:
        result.ami_model_max = found.highest
        result.p_star = result.accept(found, "AMI")
        if found.status != "out_of_range":
            # Infomap wavers more on real layers than on the model's.
            seed_scatter = float(np.nan_to_num(pair.get("ami_seed_sd", 0)))
            result.p_star_low, result.p_star_high = response.interval(ami, seed_scatter)
