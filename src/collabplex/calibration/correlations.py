"""The degree correlations of the data and of the calibrated model: Fig. 5 and Table 2."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from collabplex._core.frames import Tables
from collabplex.calibration.duplex import SIMPLE_M, calibrate_pair
from collabplex.measures.fitting.lines import Fit, fit_line, well_filled
from collabplex.measures.multilayer.correlations import MEASURES, correlation_curves
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.networks import check_pairs
from collabplex.settings.simulation import Simulation


class CorrelationTables(Tables):
    """The degree correlations of pairs of layers, in the data and in the calibrated model.

    Each ``measure`` is averaged over the nodes with degree k on ``layer_a``, and divided by its
    value in a network without correlations. "intra" is the mean degree of a node's neighbours on
    layer a, "inter" its own degree on layer b, "mixed" the mean degree of its neighbours on layer
    b, and "mixed_alternative" the mean degree on b of its neighbours on a. The exponent gamma is
    fitted as value ~ k^gamma, so 0 means no correlation.

    Attributes
    ----------
    curves : pandas.DataFrame
        A row for each pair, ``measure``, ``source`` ("data" or "model") and logarithmic bin, with
        the bin's mean ``k``, mean ``value`` and ``count``. ``fitted`` marks the bins in the fit.
    exponents : pandas.DataFrame
        A row for each pair and ``measure``, with ``gamma_data`` and ``gamma_model``, their 95%
        intervals and ranges of k, the simulated ``p_a``, ``p_b`` and ``p_star``, and the
        ``status``. The model is the paper's simple scenario, with m = 2 at any density;
        for denser layers the status is "denser_than_model". A pair that is out of range is
        simulated at the model's nearest limit.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).
    """

    curves: pd.DataFrame
    exponents: pd.DataFrame

    FILE_NAMES = {"curves": "correlations"}


def most_and_least_alike(calibration: pd.DataFrame) -> list[tuple[str, str]]:
    """Pick the pairs with the highest and the lowest AMI, among those large enough to calibrate.

    If there are none, the two pairs with the most linked nodes are taken.
    """
    usable = calibration[(calibration["status"] != "too_small") & calibration["ami"].notna()]
    if usable.empty:
        usable = calibration.nlargest(2, "linked_nodes")
    ranked = usable.sort_values("ami", ascending=False, kind="stable")
    pairs = list(zip(ranked["layer_a"], ranked["layer_b"], strict=True))
    return list(dict.fromkeys([pairs[0], pairs[-1]]))


def compare_correlations(
    multiplex: Multiplex,
    calibration: pd.DataFrame,
    pairs: Sequence[Sequence[str]] | None,
    simulation: Simulation,
    seed: int,
) -> CorrelationTables:
    """Measure the degree correlations of each pair (a, b), in the data and in its model.

    `calibration` is the table of the simple scenario. Without `pairs`, the most and the least
    similar pair are compared.
    """
    check_pairs(pairs or [], multiplex.layers)
    chosen = [tuple(pair) for pair in pairs or most_and_least_alike(calibration)]
    curves, exponents = [], []
    for a, b in dict.fromkeys(chosen):
        named = calibration[["layer_a", "layer_b"]].isin([a, b]).all(axis=1)
        p_of, p_star, status = _at_two_links(calibration[named].iloc[0], simulation, seed)
        sources = {"data": correlation_curves([(multiplex.layers[a], multiplex.layers[b])])}
        if not math.isnan(p_star):
            model = DuplexModel(simulation.nodes, (SIMPLE_M, SIMPLE_M), (p_of[a], p_of[b]))
            sources["model"] = correlation_curves(
                model.grow(p_star, seed, realisation)
                for realisation in range(simulation.realisations)
            )
        for measure in MEASURES:
            key = {"layer_a": a, "layer_b": b, "measure": measure}
            fits = {"data": Fit(), "model": Fit()}
            for source, measured in sources.items():
                curve = measured[measure]
                fits[source] = fit_line(curve).fit
                curves.append(
                    pd.DataFrame({**key, "source": source, **curve, "fitted": well_filled(curve)})
                )
            exponents.append(
                key
                | fits["data"].columns("gamma_data")
                | fits["model"].columns("gamma_model")
                | {
                    "m": SIMPLE_M,
                    "p_a": p_of[a],
                    "p_b": p_of[b],
                    "p_star": p_star,
                    "status": status,
                }
            )
    return CorrelationTables(pd.concat(curves), pd.DataFrame(exponents))


def _at_two_links(
    row: pd.Series, simulation: Simulation, seed: int
) -> tuple[dict[str, float], float, str]:
    """Give each layer's p, p* and the status in the paper's simple scenario, which has m = 2."""
    fitted: dict[Any, Any] = row.to_dict()
    is_denser = (row[["m_a", "m_b"]].dropna() > SIMPLE_M).any()
    if is_denser or math.isnan(row["nearest_p_star"]):
        fitted |= vars(calibrate_pair(fitted, simulation, seed, fixed_m=SIMPLE_M))
    p_of = {fitted[f"layer_{side}"]: fitted[f"nearest_p_{side}"] for side in "ab"}
    is_in_range = fitted["status"] != "out_of_range"
    return (
        p_of,
        fitted["nearest_p_star"],
        "denser_than_model" if is_denser and is_in_range else fitted["status"],
    )
