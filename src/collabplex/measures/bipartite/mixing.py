"""The exponent beta of both projections, against what the configuration model gives.

The members of a large tie all have large degrees, so the sizes of ties alone give a slope. The
configuration model keeps those sizes and each actor's number of ties, and nothing else.
"""

import math
from typing import Any

import pandas as pd

from collabplex._core.incidence import Incidence
from collabplex._core.parallel import map_in_threads
from collabplex._core.seeds import random_stream
from collabplex.measures.bipartite.structure import Projection
from collabplex.measures.fitting.lines import Fit, fit_line
from collabplex.measures.significance import chance_of_more, prediction
from collabplex.models.configuration import rewire
from collabplex.settings.networks import FitRanges

PROJECTIONS = {"actors": "annd", "ties": "tie_annd"}
"""Each projection's curve of the average nearest-neighbour degree (ANND)."""
SHUFFLES, SHUFFLES_IF_LARGE = 20, 4
LARGE_SEATS = 1_000_000
"""From this size a shuffle takes seconds, and all of them give nearly the same slope."""
# Strict, since each network is tested twice, and on few bins a slope has heavy tails.
LEVEL = 0.01


def annd_curves(memberships: Incidence) -> dict[str, pd.DataFrame]:
    """Bin the ANND of both projections, which need not be built for that."""
    return {
        "annd": Projection.onto_columns(memberships).annd(),
        "tie_annd": Projection.onto_columns(memberships.T.tocsr()).annd(),
    }


def mixing_tables(
    memberships: Incidence, ranges: FitRanges, seed: int, threads: int = 1
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give a row for each projection's beta, and the configuration model's mean curves."""

    def shuffled(number: int) -> dict[str, pd.DataFrame]:
        return annd_curves(rewire(memberships, random_stream(seed, "mixing", number)))

    data = annd_curves(memberships)
    count = SHUFFLES if memberships.nnz < LARGE_SEATS else SHUFFLES_IF_LARGE
    nulls = list(map_in_threads(shuffled, range(count), threads))
    rows, curves = [], []
    for projection, name in PROJECTIONS.items():
        k_range = getattr(ranges, name)
        slopes = [fit_line(null[name], *k_range).fit.value for null in nulls]
        beta = fit_line(data[name], *k_range).fit
        rows.append({"projection": projection, **against_null(beta, slopes)})
        curves.append(_mean_curve([null[name] for null in nulls]).assign(curve=name))
    return pd.DataFrame(rows), pd.concat(curves, ignore_index=True)


def against_null(beta: Fit, slopes: list[float]) -> dict[str, Any]:
    """Test whether `beta` could be one more of the `slopes`, by Student's prediction interval."""
    known = [slope for slope in slopes if not math.isnan(slope)]
    null, p_value, verdict = Fit(), math.nan, "too_small"
    if len(known) >= max(len(slopes) / 2, 2):
        null = prediction(known)
        # The floor keeps rounding errors from counting, where no shuffle changes the slope.
        p_value = 2 * chance_of_more(null.value + abs(beta.value - null.value), known, 1e-9)
    if p_value < LEVEL:
        verdict = "above_null" if beta.value > null.value else "below_null"
    elif not math.isnan(p_value):
        verdict = "like_null"
    estimates = beta.interval_columns("beta") | null.interval_columns("beta_null")
    return {**estimates, "p_value": p_value, "verdict": verdict}


def _mean_curve(curves: list[pd.DataFrame]) -> pd.DataFrame:
    """Average each bin over the curves that have it. Its `count` is the mean over all curves."""
    bins = pd.concat(curves).groupby(["k_min", "k_max"], as_index=False)
    mean = bins.agg(k=("k", "mean"), value=("value", "mean"), count=("count", "sum"))
    return mean.assign(count=mean["count"] / len(curves))
