"""What was found on a bipartite network, in plain sentences made from the result tables."""

import math
from collections.abc import Hashable
from typing import Any

import pandas as pd

from collabplex.output.report.phrases import (
    MODEL_NAMES,
    PARAMETER_NAMES,
    Finding,
    Row,
    Tables,
    bracketed,
    listing,
    rows_for,
    with_interval,
)


def bipartite_finding(tables: Tables, network: str, title: str) -> Finding:
    """How a network's actors mix and attach, and which model fits it best."""
    (row,), (rule,) = (rows_for(tables, name, network) for name in ("networks", "attachment"))
    beta = next(
        fit for fit in rows_for(tables, "exponents", network) if fit["quantity"] == "annd_beta"
    )
    sentences = [f"{row['actors']:,} actors in {row['ties']:,} ties."]
    if not math.isnan(beta["value"]):
        mixing = (
            "also well linked"
            if beta["low"] > 0
            else "poorly linked"
            if beta["high"] < 0
            else "no different"
        )
        estimate = bracketed(beta["value"], beta["low"], beta["high"])
        sentences.append(f"The collaborators of well-linked actors are {mixing}: β = {estimate}.")
    sentences.append(_on_attachment(rule))
    ranked = [model for model in rows_for(tables, "models", network) if not pd.isna(model["rank"])]
    return Finding(title, sentences + ([_on_models(ranked)] if ranked else []), [])


def _on_attachment(rule: Row) -> str:
    if math.isnan(rule["alpha"]):
        return str(rule["note"])
    # A note on a measured alpha is that of a short history, which can move it by a tenth.
    doubt = 0.1 * bool(rule["note"])
    low, high = rule["alpha_low"] - doubt, rule["alpha_high"] + doubt
    if low <= 0:
        growth = "does not clearly grow with"
    else:
        growth = (
            "grows more slowly than"
            if high < 1
            else "grows faster than"
            if low > 1
            else "grows about as fast as"
        )
    estimate = with_interval(rule, "alpha")
    sentence = f"An actor's chance of joining the next tie {growth} their degree: α = {estimate}"
    if abs(rule["alpha_small_teams"] - rule["alpha"]) > 0.03:
        sentence += f", or {with_interval(rule, 'alpha_small_teams')} without ties of over ten"
    return sentence + "."


def _on_models(ranked: list[dict[Hashable, Any]]) -> str:
    def named(model: Row) -> str:
        values = [
            f"{symbol} = {model[name]:g}"
            for name, symbol in PARAMETER_NAMES.items()
            if not math.isnan(model[name])
        ]
        return MODEL_NAMES[model["model"]] + f" (set to {', '.join(values)})" * bool(values)

    best = [model for model in ranked if model["rank"] == 1]
    verdict = "The best fit is" if len(best) == 1 else "Tied for the best fit are"
    miss = f"the nearest curves are off by a typical factor of {10 ** best[0]['distance']:.2f}"
    return f"{verdict} {listing(map(named, best))}; {miss}."
