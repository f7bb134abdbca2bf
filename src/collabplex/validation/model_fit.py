"""Whether the calibrated model also matches what its calibration did not use."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from collabplex._core.frames import rows_of
from collabplex.calibration.curves import prediction_margin
from collabplex.calibration.duplex import Pair
from collabplex.measures.layers.communities import find_communities
from collabplex.measures.layers.shapes import layer_shape, stretching
from collabplex.measures.multilayer.pairs import PairTables
from collabplex.measures.multilayer.similarity import edge_overlap
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import degrees

FIT_COLUMNS = [
    *("scenario", "layer_a", "layer_b", "layer", "measure", "data", "data_low", "data_high"),
    *("model", "model_low", "model_high", "verdict"),
]
REALISATIONS = 4
NEAR = 0.1
"""In a large network any difference is significant; one below this share is no miss."""


def check_fit(
    measured: PairTables, calibration: pd.DataFrame, most_nodes: int, seed: int
) -> pd.DataFrame:
    """Compare each calibrated pair with its model. A pair that has no p* gets no rows."""
    rows = []
    for found in calibration.to_dict("records"):
        if math.isnan(found["p_star"]):
            continue
        names = {"layer_a": found["layer_a"], "layer_b": found["layer_b"]}
        (pair,) = rows_of(measured.pairs, **names).to_dict("records")
        shapes = rows_of(measured.shapes, **names)
        if found["scenario"] == "generic":
            # This scenario has used the mean degree, for m.
            shapes = shapes[shapes["measure"] != "mean_degree"]
        checks = _check_pair(pair, shapes, found, most_nodes, seed)
        rows += [{"scenario": found["scenario"], **names, **check} for check in checks]
    return pd.DataFrame(rows, columns=FIT_COLUMNS)


def _check_pair(
    pair: Pair, shapes: pd.DataFrame, found: Pair, most_nodes: int, seed: int
) -> list[dict[str, Any]]:
    nodes = min(pair["linked_nodes"], most_nodes)
    model = DuplexModel(nodes, (int(found["m_a"]), int(found["m_b"])), (found["p_a"], found["p_b"]))
    grown = [model.grow(found["p_star"], seed, number) for number in range(REALISATIONS)]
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
