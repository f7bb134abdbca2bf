"""The fits to a bipartite network's curves and tails, each with the verdict of its test."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from collabplex._core.arrays import Ints
from collabplex._core.frames import rows_of
from collabplex.measures.bipartite.mixing import PROJECTIONS
from collabplex.measures.fitting.likelihood import (
    Sample,
    fit_exponential,
    fit_power_tail,
    fit_stretched_exponential,
)
from collabplex.measures.fitting.lines import FittedCurve, fit_line
from collabplex.measures.fitting.tails import FORMS, judge_tail, tail_start
from collabplex.settings.networks import FitRanges

_TESTED = ("ties_per_actor", "actors_per_tie", "degree")
_TAIL_COLUMNS = (
    *("distribution", "form", "verdict", "k_min", "k_max", "count", "share"),
    *(name for parameters in FORMS.values() for name in parameters),
    *("ks_distance", "p_value"),
    *(f"{statistic}_{form}" for form in FORMS for statistic in ("ratio", "p")),
    "note",
)


def tail_table(samples: Mapping[str, Ints], ends: Mapping[str, int]) -> pd.DataFrame:
    """Fit and test each form on each distribution, from the start that suits that form best.

    `ends` has the upper limit of each distribution that was cut off.
    """
    rows = []
    for name in _TESTED:
        for form in FORMS:
            sample = Sample.of(
                samples[name], tail_start(samples[name], form, ends.get(name)), ends.get(name)
            )
            rows.append({"distribution": name, "form": form, **judge_tail(form, sample)})
    table = pd.DataFrame(rows).reindex(columns=_TAIL_COLUMNS)
    return table.astype(dict.fromkeys(("k_min", "k_max", "count"), "Int64"))


def exponent_tables(
    curves: Mapping[str, pd.DataFrame],
    samples: Mapping[str, Ints],
    ends: Mapping[str, int],
    ranges: FitRanges,
    tails: pd.DataFrame,
    mixing: pd.DataFrame,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Make the fits of the paper's figures, and give their table and points on them for drawing.

    A gamma describes a decay, k^-gamma; slopes and betas keep their sign. A tail without a range
    in `ranges` starts where it does in `tails`.
    """
    verdicts, nulls, tail_fits = {}, {}, {}
    for quantity, name, form, given in (
        ("ties_per_actor_tail_gamma", "ties_per_actor", "power_law", ranges.ties_per_actor_tail),
        ("actors_per_tie_scale", "actors_per_tie", "exponential", ranges.actors_per_tie),
        ("actors_per_tie_tail_gamma", "actors_per_tie", "power_law", ranges.actors_per_tie),
        ("degree_tail_gamma", "degree", "power_law", ranges.degree_tail),
    ):
        start = rows_of(tails, distribution=name, form=form)["k_min"].fillna(1).item()
        k_min, k_max = given or (int(start), None)
        sample = Sample.of(
            samples[name], k_min, min(filter(None, (k_max, ends.get(name))), default=None)
        )
        tail_fits[quantity] = (fit_power_tail if form == "power_law" else fit_exponential)(sample)
        verdicts[quantity] = judge_tail(form, sample)["verdict"]
    for row in mixing.to_dict("records"):
        quantity = f"{PROJECTIONS[row['projection']]}_beta"
        verdicts[quantity], nulls[quantity] = row["verdict"], row["beta_null"]

    degree, stretched = samples["degree"], ranges.degree_stretched
    fits = {
        "ties_per_actor_gamma": _as_decay(
            fit_line(curves["ties_per_actor"], *ranges.ties_per_actor)
        ),
        **tail_fits,
        "degree_stretched_alpha": fit_stretched_exponential(
            Sample.of(degree, *stretched) if stretched else Sample.from_mode(degree)
        ),
        "clustering_slope": fit_line(curves["clustering"], *ranges.clustering),
        "annd_beta": fit_line(curves["annd"], *ranges.annd),
        "tie_degree_slope": fit_line(curves["tie_degree"], *ranges.tie_degree),
        "tie_annd_beta": fit_line(curves["tie_annd"], *ranges.tie_annd),
    }
    table = pd.DataFrame(
        {
            "quantity": name,
            **found.fit._asdict(),
            "note": found.note,
            "verdict": verdicts.get(name, ""),
            "null_value": nulls.get(name, np.nan),
        }
        for name, found in fits.items()
    )
    return table.astype({"k_min": "Int64", "k_max": "Int64"}), _fit_lines(fits)


def _fit_lines(fits: Mapping[str, FittedCurve]) -> pd.DataFrame:
    """Evaluate each fitted function at 40 points of its range, for drawing."""
    points = []
    for name, found in fits.items():
        if found.predict:
            ks = np.geomspace(found.fit.k_min, found.fit.k_max, 40)
            points += [(name, k, value) for k, value in zip(ks, found.predict(ks), strict=True)]
    return pd.DataFrame(points, columns=["quantity", "k", "value"])


def _as_decay(found: FittedCurve) -> FittedCurve:
    """Turn the slope of a line into the gamma of k^-gamma, by changing its sign."""
    fit = found.fit
    return found._replace(fit=fit._replace(value=-fit.value, low=-fit.high, high=-fit.low))
