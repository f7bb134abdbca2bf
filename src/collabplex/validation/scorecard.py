"""The scorecard, which compares the papers' numbers and claims with what a run obtained."""

import math
from collections import defaultdict
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from collabplex.validation.claims.published import MODEL, OTHER_RANGE, QUANTITY_COLUMNS
from collabplex.validation.verdicts import Estimate, Tolerance, tolerance_of, verdict_on

_Obtained: TypeAlias = dict[str, list[tuple[float, float]]]
"""For each quantity of one network, the value and the scatter in each of its rows."""


def score_claims(claims: pd.DataFrame, *quantities: pd.DataFrame) -> pd.DataFrame:
    """Give each claim a verdict: `reproduced`, `borderline` or `differs`.

    A claim `needs data` if there is no quantity at all of its network. It is `not measured` if
    there are some, but its own is missing or has no value. An exponent that differs is only
    `borderline` if another range of its fit gives the paper's.
    """
    obtained: dict[tuple[str, str], _Obtained] = defaultdict(dict)
    for table in quantities:
        for paper, network, name, value, scatter in table[QUANTITY_COLUMNS].to_numpy():
            obtained[paper, network].setdefault(name, []).append((value, scatter))
    rows = []
    for claim in claims.to_dict("records"):
        own = obtained[claim["paper"], claim["network"]]
        found = _estimate(claim, own)
        if pd.notna(claim.get("scatter_from")) and not math.isnan(found.value):
            simulated = _difference([claim["scatter_from"]], obtained[claim["paper"], MODEL])
            found = found._replace(scatter=simulated.scatter)
        verdict, tolerance = _judge(claim, found)
        note = ""
        if not own:
            verdict = "needs data"
        elif verdict == "not measured":
            note = _why_missing(claim, own)
        elif verdict == "differs" and (other := _range_that_agrees(claim, found, own)):
            verdict = "borderline"
            note = f"the paper gives no range for its fit, and it is {other}"
        row = {key: claim[key] for key in ("paper", "network", "claim", "relation", "published")}
        rows.append(
            row
            | {"obtained": found.value, "tolerance": tolerance.value}
            | {"verdict": verdict, "basis": claim["basis"]}
            | {"tolerance_low": tolerance.low, "tolerance_high": tolerance.high}
            | {"scatter": found.scatter, "realisations": found.realisations, "note": note}
        )
    return pd.DataFrame(rows).astype({"realisations": "Int64"})


def _judge(claim: dict[Any, Any], found: Estimate) -> tuple[str, Tolerance]:
    tolerance = tolerance_of(claim["relation"], claim["precision"], found)
    return verdict_on(claim["relation"], found.value - claim["published"], tolerance), tolerance


def _range_that_agrees(claim: dict[Any, Any], default: Estimate, obtained: _Obtained) -> str:
    """Word the exponent over another range of k, if one reproduces the claim or overshoots it.

    After an overshoot, a range in between gives the paper's value. A difference has no other range,
    since it compares two fits over one range.
    """
    names = (name.removesuffix("/lowest").removesuffix("/highest") for name in obtained)
    agreeing = {}
    for name in dict.fromkeys(names):
        if name.startswith(claim["quantity"] + OTHER_RANGE):
            found = _estimate(claim | {"quantity": name}, obtained)
            gap = found.value - claim["published"]
            overshoots = gap * (default.value - claim["published"]) < 0
            if overshoots or _judge(claim, found)[0] == "reproduced":
                words = f"{found.value:.3f}{name.removeprefix(claim['quantity'])}"
                agreeing[words] = abs(gap)
    return min(agreeing, key=agreeing.__getitem__, default="")


def _estimate(claim: dict[Any, Any], obtained: _Obtained) -> Estimate:
    """Evaluate a claim's quantity, which may be a difference `a - b`.

    For the relation `within` it is a range, whose value nearest to the published one is returned,
    with the scatter of the nearer end.
    """
    if claim["relation"] == "within":
        ends = [_difference([f"{claim['quantity']}/{e}"], obtained) for e in ("lowest", "highest")]
        nearer = min(ends, key=lambda end: abs(end.value - claim["published"]))
        return nearer._replace(value=np.clip(claim["published"], ends[0].value, ends[1].value))
    names = claim["quantity"].split(" - ")
    # A model's quantity can only be missing if the claim misnames it, which should raise.
    if claim["network"] != MODEL and not all(name in obtained for name in names):
        return Estimate()
    return _difference(names, obtained)


def _difference(names: list[str], obtained: _Obtained) -> Estimate:
    """Estimate the first quantity less any others.

    Simulated ones are subtracted in each realisation that all of them have, since models share
    random numbers within one. Values from tables are taken as independent.
    """
    runs = min(len(obtained[name]) for name in names)
    terms = np.array([obtained[name][:runs] for name in names], float)
    values = terms[0, :, 0] - terms[1:, :, 0].sum(axis=0)
    values = values[np.isfinite(values)]
    if runs == len(values) == 1:
        return Estimate(values[0], math.hypot(*terms[:, 0, 1]))
    if len(values) < 2:
        return Estimate()
    return Estimate(values.mean(), values.std(ddof=1), len(values))


def _why_missing(claim: dict[Any, Any], obtained: _Obtained) -> str:
    """Say which part of a claim's quantity the run lacks."""
    for name in claim["quantity"].split(" - "):
        if name not in obtained or all(math.isnan(value) for value, _ in obtained[name]):
            return f"the run gave no value for {name}"
    return f"the run gave no scatter for {claim['quantity']}"
