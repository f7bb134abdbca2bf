"""What was found, in plain sentences made from the result tables."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from collabplex.calibration.duplex import MIN_LINKED_NODES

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


def with_interval(row: Row, name: str) -> str:
    """0.62 (0.55 to 0.70)."""
    return f"{row[name]:z.2f} ({row[f'{name}_low']:z.2f} to {row[f'{name}_high']:z.2f})"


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
    sentences += _on_closure(judged) + _on_fit(rows_for(tables, "simple_fit", network))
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
        estimate = f"{beta['value']:z.2f} ({beta['low']:z.2f} to {beta['high']:z.2f})"
        sentences.append(f"The collaborators of well-linked actors are {mixing}: β = {estimate}.")
    sentences.append(_on_attachment(rule))
    ranked = [model for model in rows_for(tables, "models", network) if not pd.isna(model["rank"])]
    return Finding(title, sentences + ([_on_models(ranked)] if ranked else []), [])


def _on_attachment(rule: Row) -> str:
    if math.isnan(rule["alpha"]):
        return str(rule["note"])
    low, high = rule["alpha_low"], rule["alpha_high"]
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
        return MODEL_NAMES[model["model"]] + f" ({', '.join(values)})" * bool(values)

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
        sentences.append(f"Of {len(claims)} claims about {subject}, {told}.")
    return Finding("The two papers", sentences, [])
