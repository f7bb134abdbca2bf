"""What was found on a multiplex, in plain sentences made from the result tables."""

import math

import pandas as pd

from collabplex.output.report.phrases import (
    MEASURE_NAMES,
    Finding,
    Row,
    TablesByName,
    listing,
    rows_for,
    with_interval,
)
from collabplex.settings.simulation import MIN_LINKED_NODES

MOST_PAIRS_TOLD = 6
CHANCE_DEVIATIONS = 3
SHARED_TEAMS_MATTER = 0.1


def multiplex_finding(tables: TablesByName, network: str, title: str) -> Finding:
    """Say which layers share communities, and what the growth model makes of it."""
    layers = rows_for(tables, "layers", network)
    measured = zip(
        rows_for(tables, "similarity", network),
        rows_for(tables, "calibration", network, scenario="simple"),
        strict=True,
    )
    pairs: list[Row] = [{**similarity, **calibration} for similarity, calibration in measured]
    judged = [
        pair for pair in pairs if pair["status"] != "too_small" and not math.isnan(pair["ami"])
    ]
    judged.sort(key=lambda pair: -pair["ami"])
    sentences = [
        f"{layers[0]['nodes']:,} people on {len(layers)} layers.",
        *_on_chance(judged, len(pairs)),
    ]
    sentences += _on_closure([pair for pair in pairs if pair["status"] != "too_small"])
    sentences += _on_fit(rows_for(tables, "model_fit", network, scenario="simple"))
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


def _on_chance(judged: list[Row], count: int) -> list[str]:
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
    return [sentence + "."] if len(judged) == count else [sentence + ".", too_small]


def _on_closure(judged: list[Row]) -> list[str]:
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


def _on_fit(fits: list[Row]) -> list[str]:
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
        sentence += f"; with the labels permuted AMI would be {pair['ami_shuffled']:z.2f}"
    return sentence.replace("AMI is nan", "AMI is undefined") + "."
