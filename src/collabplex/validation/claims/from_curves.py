"""Quantities that no result table has in a cell, but that follow from the curves in them.

Each function takes one network's tables, and yields a name, a value and its scatter.
"""

import math
from collections.abc import Iterator, Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd

from collabplex._core.frames import rows_of
from collabplex.calibration.ranking import MIN_SCORED_BINS, MIN_SCORED_COUNT
from collabplex.measures.fitting.lines import Fit, fit_line, well_filled

Quantities: TypeAlias = Iterator[tuple[str, float, float]]

# Half a decade of degrees.
TOP_BINS = 4
# The models that the paper sets beside cond-mat, as sweep_curves.csv names them.
_COMPARED = {
    "sublinear": {"model": "sublinear", "alpha": 0.75, "p_tf": 0},
    "linear": {"model": "sublinear", "alpha": 1, "p_tf": 0},
    "triads": {"model": "sublinear", "alpha": 0.75, "p_tf": 0.9},
    "assembly": {"model": "team_assembly", "q": 0.9},
}


def scatter_of(low: float, high: float) -> float:
    """Return the standard deviation that a 95% interval stands for."""
    return (high - low) / (2 * 1.96)


def top_slope(curve: pd.DataFrame) -> Fit:
    """Fit a line through the highest well-filled bins of a curve, where a cutoff would show."""
    return fit_line(curve[well_filled(curve)].tail(TOP_BINS)).fit


def reach_of_model(tables: Mapping[str, pd.DataFrame]) -> Quantities:
    """Set each pair's NMI against the curve from which the paper's protocol reads p*.

    `headroom` is how far NMI lies inside the curve's range, and is negative outside it. `p_star`
    stops at 0 and 1, so that a pair out of range still counts as low or high.
    """
    for scenario, measured in (("simple", "similarity"), ("generic", "duplexes")):
        for pair in tables[measured].to_dict("records"):
            a, b = pair["layer_a"], pair["layer_b"]
            curve = rows_of(tables["calibration_curves"], scenario=scenario, layer_a=a, layer_b=b)
            if curve.empty:
                continue
            lowest, highest = curve["nmi"].min(), curve["nmi"].max()
            headroom = min(pair["nmi"] - lowest, highest - pair["nmi"])
            p_star = float(np.interp(pair["nmi"], curve["nmi"], curve["p_star"]))
            for name in (f"{scenario}/{a}/{b}", f"{scenario}/{b}/{a}"):
                yield f"{name}/headroom", headroom, pair["ami_seed_sd"]
                if highest > lowest:
                    yield f"{name}/p_star", p_star, pair["ami_seed_sd"] / (highest - lowest)


def shape_of_attachment(tables: Mapping[str, pd.DataFrame]) -> Quantities:
    """Give the slope at both ends of the paper's histogram, and how its alpha drifts.

    The `drift` is the rise, from the first period with an alpha to the last, of a line through
    them all. Each is weighted by its precision, since early periods have few events.
    """
    curve = rows_of(tables["attachment_curves"], period="all")
    if len(curve):
        for name, fit in (
            ("low_slope", fit_line(curve, 1, 9).fit),
            ("top_slope", top_slope(curve)),
        ):
            yield f"histogram/{name}", fit.value, scatter_of(fit.low, fit.high)
    points = [
        (place, row["alpha_paper"], scatter_of(row["alpha_paper_low"], row["alpha_paper_high"]))
        for place, row in enumerate(tables["attachment_periods"].to_dict("records"))
        if row["alpha_paper_high"] > row["alpha_paper_low"]
    ]
    if len(points) > 1:
        place, alpha, scatter = np.transpose(points)
        line, covariance = np.polyfit(place, alpha, 1, w=1 / scatter, cov="unscaled")
        span = place[-1] - place[0]
        yield "histogram/drift", line[0] * span, math.sqrt(covariance[0, 0]) * span


def distances_of_models(tables: Mapping[str, pd.DataFrame]) -> Quantities:
    """Give the root mean square of log10(model / data) over the data's well-filled bins.

    Its scatter is propagated from each bin's range over the model's realisations. A bin that the
    model leaves empty in a realisation is left out, since it has no logarithm.
    """
    # Models that were grown without the dominant ties cannot be held against all the ties.
    if np.any(tables.get("sweeps", pd.DataFrame()).get("dominant_teams_left_out", 0)):
        return
    for model, parameters in _COMPARED.items():
        for name in ("degree", "clustering", "annd", "tie_degree", "tie_annd"):
            data = rows_of(tables["curves"], curve=name)
            grown = rows_of(tables["sweep_curves"], curve=name, **parameters)
            if data.empty or grown.empty:
                continue
            data = data[(data["count"] >= MIN_SCORED_COUNT) & (data["value"] > 0)]
            # The model's bins are known by their mean k alone.
            bins = pd.merge_asof(grown[grown["low"] > 0], _keyed(data), on="k")
            bins = bins[bins["k"] < bins["k_max"] + 1]
            if len(bins) < MIN_SCORED_BINS:
                continue
            errors = np.log10(bins["value"] / bins["data"])
            scatters = np.log10(bins["high"] / bins["low"]) / (2 * 1.96)
            distance = math.sqrt((errors**2).mean())
            scatter = math.hypot(*(errors * scatters)) / len(bins) / distance if distance else 0
            yield f"distance/{model}/{name}", distance, scatter


def _keyed(data: pd.DataFrame) -> pd.DataFrame:
    """Key the data's bins by their lower ends."""
    return pd.DataFrame({"k": data["k_min"] * 1.0, "k_max": data["k_max"], "data": data["value"]})
