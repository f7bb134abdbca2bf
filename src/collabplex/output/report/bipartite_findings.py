"""What was found on a bipartite network, in plain sentences made from the result tables."""

import math

import pandas as pd

from collabplex.models.bipartite import MODELS, PARAMETERS
from collabplex.output.report.phrases import (
    Finding,
    Row,
    TablesByName,
    bracketed,
    listing,
    rows_for,
    with_interval,
)


def bipartite_finding(tables: TablesByName, network: str, title: str) -> Finding:
    """Say how a network's actors mix and attach, and which model fits it best."""
    (row,), (rule,) = (rows_for(tables, name, network) for name in ("networks", "attachment"))
    (beta,) = rows_for(tables, "exponents", network, quantity="annd_beta")
    sentences = [f"{row['actors']:,} actors in {row['ties']:,} ties."]
    if not math.isnan(beta["value"]):
        mixing = "no different"
        if beta["low"] > 0:
            mixing = "also well linked"
        elif beta["high"] < 0:
            mixing = "poorly linked"
        estimate = bracketed(beta["value"], beta["low"], beta["high"])
        sentences.append(f"The collaborators of well-linked actors are {mixing}: β = {estimate}.")
    sentences.append(_on_attachment(rule))
    ranked = [model for model in rows_for(tables, "models", network) if not pd.isna(model["rank"])]
    if ranked:
        sentences.append(_on_models(ranked))
    return Finding(title, sentences, [])


def _on_attachment(rule: Row) -> str:
    if math.isnan(rule["alpha"]):
        return str(rule["note"])
    # A note on a measured alpha is that of a short history, which can move it by a tenth.
    doubt = 0.1 if rule["note"] else 0
    low, high = rule["alpha_low"] - doubt, rule["alpha_high"] + doubt
    if low <= 0:
        growth = "does not clearly grow with"
    elif high < 1:
        growth = "grows more slowly than"
    elif low > 1:
        growth = "grows faster than"
    else:
        growth = "grows about as fast as"
    estimate = with_interval(rule, "alpha")
    sentence = f"An actor's chance of joining the next tie {growth} their degree: α = {estimate}"
    if abs(rule["alpha_small_teams"] - rule["alpha"]) > 0.03:
        sentence += f", or {with_interval(rule, 'alpha_small_teams')} without ties of over ten"
    return sentence + "."


def _on_models(ranked: list[Row]) -> str:
    def named(model: Row) -> str:
        values = [
            f"{parameter.symbol} = {model[name]:g}"
            for name, parameter in PARAMETERS.items()
            if not math.isnan(model[name])
        ]
        title = MODELS[model["model"]].title
        return f"{title} (set to {', '.join(values)})" if values else title

    best = [model for model in ranked if model["rank"] == 1]
    verdict = "The best fit is" if len(best) == 1 else "Tied for the best fit are"
    miss = f"the nearest curves are off by a typical factor of {10 ** best[0]['distance']:.2f}"
    return f"{verdict} {listing(map(named, best))}; {miss}."
