"""The calibrated model beside the data, on degree correlations: Fig. 5 and Table 2."""

import math
from collections.abc import Sequence

import pandas as pd

from collabplex._core.frames import Tables
from collabplex.calibration.duplex import SIMPLE_M
from collabplex.measures.fitting.lines import Fit, fit_line, well_filled
from collabplex.measures.multilayer.correlations import MEASURES, correlation_curves
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.networks import check_pairs
from collabplex.settings.simulation import Simulation


class CorrelationTables(Tables):
    """The degree correlations of data and model, and their exponents."""

    curves: pd.DataFrame
    exponents: pd.DataFrame

    FILE_NAMES = {"curves": "correlations"}


def most_and_least_alike(calibration: pd.DataFrame) -> list[tuple[str, str]]:
    """The pairs with the highest and the lowest AMI, among those large enough if there are any."""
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
    """The curves of data and model for each pair (b given a), and their exponents.

    `calibration` is the simple scenario's. A pair out of range gets the model's nearest limit.
    """
    check_pairs(pairs or [], multiplex.layers)
    curves, exponents = [], []
    for a, b in dict.fromkeys(map(tuple, pairs or most_and_least_alike(calibration))):
        named = calibration[["layer_a", "layer_b"]].isin([a, b]).all(axis=1)
        row = calibration[named].iloc[0]
        p_of = {row["layer_a"]: row["nearest_p_a"], row["layer_b"]: row["nearest_p_b"]}
        p_star = row["nearest_p_star"]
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
                | {"p_a": p_of[a], "p_b": p_of[b], "p_star": p_star, "status": row["status"]}
            )
    return CorrelationTables(pd.concat(curves), pd.DataFrame(exponents))
