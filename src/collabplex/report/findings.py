"""What was found, in plain sentences made from the result tables."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from collabplex.settings.simulation import MIN_LINKED_NODES

Row: TypeAlias = Mapping[Hashable, Any]
Tables: TypeAlias = Mapping[str, pd.DataFrame]

MOST_PAIRS_TOLD = 6
CHANCE_DEVIATIONS = 3
SHARED_TEAMS_MATTER = 0.1
MODEL_NAMES = {
    "sublinear": "sublinear attachment",
    "team_assembly": "team assembly",
    "ramasco": "Ramasco's model",
    "ramasco_aging": "Ramasco's model with aging",
    "configuration": "the random null model",
}
PARAMETER_NAMES = {"alpha": "α", "p_tf": "p_TF", "q": "q", "q0": "q₀", "tau": "τ"}
MEASURE_NAMES = {
    "edge_overlap": "the overlap of links",
    "mean_degree": "mean degree",
    "degree_variation": "the spread of degrees",
    "stretched_alpha": "the shape of the degree distribution",
    "communities_per_1000_nodes": "the number of communities",
    "median_community_size": "the typical size of communities",
    "community_size_variation": "the spread of community sizes",
}


class Finding(NamedTuple):
    """What there is to say on one subject."""

    subject: str
    sentences: list[str]
    details: list[str]


def rows_for(tables: Tables, name: str, network: str) -> list[dict[Hashable, Any]]:
    """One network's rows of a table."""
    return [row for row in tables[name].to_dict("records") if row["network"] == network]


def listing(items: Iterable[str]) -> str:
    """a, b and c."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def bracketed(value: float, low: float, high: float) -> str:
    """0.62 (0.55 to 0.70), with a third decimal if the interval is narrow."""
    return "{:z,.{n}f} ({:z,.{n}f} to {:z,.{n}f})".format(
        value, low, high, n=2 + (high - low < 0.015)
    )


def with_interval(row: Row, name: str) -> str:
    """The column `name` with its `_low` and `_high`."""
    return bracketed(row[name], row[f"{name}_low"], row[f"{name}_high"])


def multiplex_finding(tables: Tables, network: str, title: str) -> Finding:
    """Which layers share communities, and what the growth model makes of it."""
    layers = rows_for(tables, "layers", network)
    measured = zip(
        rows_for(tables, "similarity", network),
        rows_for(tables, "simple_calibration", network),
        strict=True,
    )
    pairs = [{**similarity, **calibration} for similarity, calibration in measured]
    judged = [
        pair for pair in pairs if pair["status"] != "too_small" and not math.isnan(pair["ami"])
    ]
    judged.sort(key=lambda pair: -pair["ami"])
    sentences = [
        f"{layers[0]['nodes']:,} people on {len(layers)} layers.",
        *_on_chance(judged, len(pairs)),
    ]
    sentences += _on_closure([pair for pair in pairs if pair["status"] != "too_small"]) + _on_fit(
        rows_for(tables, "simple_fit", network)
    )
    if judged and all(math.isnan(pair["p_star"]) for pair in judged):
        sentences.append(
            "The growth model reaches none of the pairs, so it does not describe this network."
        )
    if len(judged) > MOST_PAIRS_TOLD:
        sentences.append(
            "The three most and the three least alike pairs follow; the tables have all."
        )
        judged = judged[:3] + judged[-3:]
    return Finding(title, sentences, list(map(_on_pair, judged)))


def _is_beyond_chance(pair: Row, score: str = "ami") -> bool:
    return bool(pair[score] > CHANCE_DEVIATIONS * pair["ami_chance_sd"])


def _on_chance(judged: list[dict[Hashable, Any]], count: int) -> list[str]:
    too_small = (
        f"{count - len(judged)} of {count} pairs of layers cannot be judged: under "
        f"{MIN_LINKED_NODES} people have links on both, or all are in one community."
    )
    if not judged:
        return [too_small]
    beyond = [pair for pair in judged if _is_beyond_chance(pair)]
    sentence = f"Communities agree beyond chance in {len(beyond)} of {len(judged)} pairs of layers"
    if by_shared := sum(
        pair["ami_exclusive"] <= CHANCE_DEVIATIONS * pair["ami_chance_sd"] for pair in beyond
    ):
        sentence += f", though in {by_shared} of them only through teams that are on both layers"
    return [sentence + ".", *[too_small] * (len(judged) < count)]


def _on_closure(judged: list[dict[Hashable, Any]]) -> list[str]:
    estimates = {
        pair[f"layer_{side}"]: with_interval(pair, f"p_{side}")
        for pair in judged
        for side in "ab"
        if not math.isnan(pair[f"p_{side}"])
    }
    if not estimates:
        return []
    told = listing(f"{estimate} on {layer}" for layer, estimate in estimates.items())
    return [f"The chance p that a further link closes a triangle is {told}."]


def _on_fit(fits: list[dict[Hashable, Any]]) -> list[str]:
    if not fits:
        return []
    table = pd.DataFrame(fits).query("verdict != ''")
    share = (table["verdict"] == "misses").groupby(table["measure"], sort=False).mean()
    missed = [MEASURE_NAMES[str(measure)] for measure in share.index[share > 0.5]]
    if not missed:
        return ["The calibrated model also matches most of what it was not fitted to."]
    return [
        f"The calibrated model mostly misses {listing(missed)}, so p and p* describe these "
        "layers but do not show how they grew."
    ]


def _on_pair(pair: Row) -> str:
    sentence = f"{pair['layer_a']} and {pair['layer_b']}: AMI {pair['ami']:z.2f}"
    sentence += "" if _is_beyond_chance(pair) else ", no more than chance"
    p_star, apart = pair["p_star"], pair["p_star_exclusive"]
    if not math.isnan(p_star):
        sentence += f", p* = {with_interval(pair, 'p_star')}"
        sentence += {"at_limit": ", at the model's limit", "unreliable": ", unreliable"}.get(
            pair["status"], ""
        )
    elif pair["ami"] > pair["ami_model_max"]:
        sentence += (
            f", more than the model can reach ({pair['ami_model_max']:.2f}), so there is no p*"
        )
    else:
        sentence += ", and no p*, since the layers are outside the model's range"
    if pair["shared_link_fraction"] > 0 and not abs(p_star - apart) <= SHARED_TEAMS_MATTER:
        rests = "this rests on" if abs(p_star - apart) > SHARED_TEAMS_MATTER else "there are"
        without = "there is no p*" if math.isnan(apart) else f"p* = {apart:.2f}"
        sentence += (
            f"; {rests} teams on both layers, which make {pair['shared_link_fraction']:.0%} of "
            f"the links: without them AMI is {pair['ami_exclusive']:z.2f} and {without}"
        )
    if math.isnan(p_star) and not math.isnan(pair["ami_shuffled"]):
        sentence += f"; with the labels dealt at random AMI would be {pair['ami_shuffled']:z.2f}"
    return sentence.replace("AMI is nan", "AMI is undefined") + "."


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


def scorecard_finding(scorecard: pd.DataFrame) -> Finding:
    """How the papers' claims fared."""
    sentences = []
    for subject, claims in (
        ("their models, which need no data", scorecard[scorecard["network"] == "model"]),
        ("their own data", scorecard[scorecard["network"] != "model"]),
    ):
        counts = claims["verdict"].value_counts()
        words = {
            "reproduced": "are reproduced",
            "differs": "differ",
            "needs data": "need that data",
        }
        told = listing(
            f"{counts[verdict]} {text}" for verdict, text in words.items() if verdict in counts
        )
        told = f"all {words[str(counts.index[0])]}" if len(counts) == 1 else told
        sentences.append(f"Of {len(claims)} claims about {subject}, {told}.")
    return Finding("The two papers", sentences, [])
