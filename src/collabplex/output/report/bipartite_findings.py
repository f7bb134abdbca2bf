"""What was found on a bipartite network, in plain sentences made from the result tables."""

import math

import pandas as pd

from collabplex.models.bipartite import MODELS, PARAMETERS
from collabplex.output.report.attachment_findings import attachment_sentences
from collabplex.output.report.phrases import (
    Finding,
    Row,
    TablesByName,
    bracketed,
    listing,
    rows_for,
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
    sentences += attachment_sentences(rule)
    ranked = [model for model in rows_for(tables, "models", network) if not pd.isna(model["rank"])]
    if ranked:
        sentences.append(_on_models(ranked))
    return Finding(title, sentences, [])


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
