"""Calibration of the triadic closure model for one pair of layers: first m, then p, then p*.

m is the number of links that a new node makes, p the probability that a link closes a triangle, and
p* the probability that a new node's first link goes to the same node on both layers.
"""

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
from collabplex.settings.simulation import MAX_M, MIN_LINKED_NODES, SPARSEST, Simulation

Pair: TypeAlias = Mapping[Hashable, Any]
"""A row of the table that `measures.multilayer.pairs.compare_layers` returns."""

SIMPLE_M = 2
"""The m of the paper's simple scenario."""
P_STAR_MARKS = even_marks(5)
STATUSES = ("ok", "at_limit", "unreliable", "out_of_range", "too_small")
"""The statuses from best to worst. A pair gets the worst one that applies."""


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
    """The `nearest_` fields say where the model comes closest, even if it is out of range."""
    nearest_p_b: float = math.nan
    nearest_p_star: float = math.nan
    status: str = "ok"
    notes: list[str] = field(default_factory=list)

    def flag(self, status: str, note: str) -> None:
        """Add a note, and change the status to `status` if that is worse than the present one."""
        self.status = max(self.status, status, key=STATUSES.index)
        self.notes.append(note)

    def accept(self, found: Match, subject: str) -> float:
        """Return a match's estimate, and flag it if its target is outside the model's range."""
        if found.status != "ok":
            self.flag(found.status, found.note(subject))
        return found.estimate


class _Layer(NamedTuple):
    """One layer's m, and its p with the 95% interval."""

    m: int
    p: float = math.nan
    low: float = math.nan
    high: float = math.nan
    nearest_p: float = math.nan


def links_per_node(mean_degree: float) -> int:
    """Return m: half the mean degree, rounded, and at least 2 because m = 1 grows trees."""
    return max(2, math.floor(mean_degree / 2 + 0.5))


def match_clustering(clustering: float, m: int, nodes: int, seed: int) -> Match:
    """Find the p at which the model's mean clustering equals `clustering`."""
    return _response_around(clustering, m, nodes, seed).match(clustering)


def _response_around(clustering: float, m: int, nodes: int, seed: int) -> Response:
    """Simulate clustering against p. It rises, so its two ends tell if a target is out of range."""
    ends = Response.of_clustering(clustering_curve(m, nodes, seed, steps=1))
    if ends.match(clustering).status == "out_of_range":
        return ends
    return Response.of_clustering(clustering_curve(m, nodes, seed))


def have_collapsed(scores: pd.DataFrame) -> bool:
    """Tell whether one community holds most of a layer in over a quarter of a sweep's duplexes."""
    return bool((scores["largest_share"] > 0.5).mean() > 0.25)


def calibrate_pair(
    pair: Pair,
    simulation: Simulation,
    seed: int,
    store: LayerStore | None = None,
    fixed_m: int | None = None,
) -> Calibration:
    """Estimate m, p and p* for one pair, from simulations of the data's own size and density.

    The model has no isolated nodes, so it is fitted to the linked ones: each layer's m to their
    mean degree, its p to their clustering, and p* to the pair's AMI. A `fixed_m` stands whatever
    the density, and the model then gets its nearest p* even if p is out of range.
    """
    result = Calibration()
    if pair["linked_nodes"] < MIN_LINKED_NODES:
        result.flag(
            "too_small",
            f"only {pair['linked_nodes']} nodes have a link on both layers; "
            f"it takes {MIN_LINKED_NODES}",
        )
        return result

    a = _calibrate_layer(pair, "a", fixed_m, simulation.nodes, seed, result)
    b = _calibrate_layer(pair, "b", fixed_m, simulation.nodes, seed, result)
    result.m_a, result.p_a, result.nearest_p_a = a.m, a.p, a.nearest_p
    result.m_b, result.p_b, result.nearest_p_b = b.m, b.p, b.nearest_p
    result.p_a_low, result.p_a_high = a.low, a.high
    result.p_b_low, result.p_b_high = b.low, b.high
    p_is_known = result.status != "out_of_range"
    if p_is_known or fixed_m:
        nodes = min(pair["linked_nodes"], simulation.nodes)
        model = DuplexModel(nodes, (a.m, b.m), (a.nearest_p, b.nearest_p))
        realisations = range(simulation.interval_realisations)
        scores = sweep_p_star(model, P_STAR_MARKS, seed, realisations, store)
        _calibrate_p_star(pair, scores, p_is_known, result)
    return result


def _calibrate_layer(
    pair: Pair, side: str, fixed_m: int | None, most_nodes: int, seed: int, result: Calibration
) -> _Layer:
    """Estimate m and p for one layer, and flag any reason for doubt in `result`."""
    name, mean_degree = pair[f"layer_{side}"], pair[f"mean_degree_linked_{side}"]
    largest = pair[f"largest_share_{side}"]
    if largest > 0.5:
        note = f"one community holds {largest:.0%} of the linked nodes of {name}"
        result.flag("unreliable", note)
    if mean_degree < SPARSEST:
        note = f"{name} has a mean degree of {mean_degree:.2f}, and the model one of 4 or more"
        result.flag("unreliable", note)
    m = fixed_m or links_per_node(mean_degree)
    if m > MAX_M:
        result.flag("out_of_range", f"{name} needs m = {m}, above the model's range (2 to {MAX_M})")
        return _Layer(m)
    clustering = pair[f"clustering_linked_{side}"]
    response = _response_around(clustering, m, min(pair[f"linked_{side}"], most_nodes), seed)
    found = response.match(clustering)
    p = result.accept(found, f"the clustering of {name}")
    if math.isnan(p):
        return _Layer(m, nearest_p=found.nearest)
    low, high = response.interval(found.target)
    return _Layer(m, p, low, high, nearest_p=p)


def _calibrate_p_star(
    pair: Pair, scores: pd.DataFrame, p_is_known: bool, result: Calibration
) -> None:
    """Match the pair's AMI to the simulated `scores`, and write p* into `result`.

    If p is out of range, only `nearest_p_star` is set.
    """
    if have_collapsed(scores):
        result.flag("out_of_range", "the model's layers collapse to one community at this m and p")
        return
    ami = pair["ami"]
    if math.isnan(ami):
        result.flag("out_of_range", "AMI is undefined for these two partitions")
        return
    response = Response.of_sweep(scores, "ami")
    found = response.match(ami)
    result.nearest_p_star = found.nearest
    if p_is_known:
        result.ami_model_max = found.highest
        result.p_star = result.accept(found, "AMI")
        if found.status != "out_of_range":
            # Runs of Infomap can differ more on real layers than the model's realisations do.
            seed_scatter = float(np.nan_to_num(pair.get("ami_seed_sd", 0)))
            result.p_star_low, result.p_star_high = response.interval(ami, seed_scatter)
