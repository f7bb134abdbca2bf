"""Whether the calibrated model also matches what its calibration did not use."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from collabplex.calibration.curves import prediction_margin
from collabplex.calibration.duplex import Calibration, Pair
from collabplex.measures.communities import find_communities
from collabplex.measures.shapes import layer_shape, stretching
from collabplex.measures.similarity import edge_overlap
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import degrees

REALISATIONS = 4
NEAR = 0.1
"""In a large network any difference is significant; one below this share is no miss."""


def check_fit(
    pair: Pair, shapes: pd.DataFrame, found: Calibration, most_nodes: int, seed: int
) -> list[dict[str, Any]]:
    """A row for each measure of the pair and its layers; none if the pair has no p*."""
    if math.isnan(found.p_star):
        return []
    nodes = min(pair["linked_nodes"], most_nodes)
    model = DuplexModel(nodes, (int(found.m_a), int(found.m_b)), (found.p_a, found.p_b))
    grown = [model.grow(found.p_star, seed, number) for number in range(REALISATIONS)]
    overlap = dict.fromkeys(["data", "data_low", "data_high"], pair["edge_overlap"])
    predicted = _prediction([edge_overlap(*duplex) for duplex in grown])
    rows = [_judged({"layer": "", "measure": "edge_overlap", **overlap}, *predicted)]
    for side, name in enumerate((pair["layer_a"], pair["layer_b"])):
        layers = [duplex[side] for duplex in grown]
        measured = pd.DataFrame(layer_shape(degrees(g), find_communities(g, seed)) for g in layers)
        predictions = {str(key): _prediction(values.tolist()) for key, values in measured.items()}
        predictions["stretched_alpha"] = stretching(np.concatenate(list(map(degrees, layers))))[:3]
        own = shapes[shapes["layer"] == name].drop(columns=["layer_a", "layer_b"])
        rows += [_judged(row, *predictions[row["measure"]]) for row in own.to_dict("records")]
    return rows


def _prediction(values: Sequence[float]) -> tuple[float, float, float]:
    mean, margin = np.mean(values), prediction_margin(len(values)) * np.std(values, ddof=1)
    return float(mean), float(mean - margin), float(mean + margin)


def _judged(row: dict[Any, Any], model: float, low: float, high: float) -> dict[str, Any]:
    apart = row["data_high"] < low or high < row["data_low"]
    misses = apart and abs(row["data"] - model) > NEAR * abs(row["data"])
    verdict = "" if math.isnan(row["data"] + model) else "misses" if misses else "fits"
    return {**row, "model": model, "model_low": low, "model_high": high, "verdict": verdict}
