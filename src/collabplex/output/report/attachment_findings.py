"""What the attachment exponent shows, in plain sentences made from its table."""

import math

from collabplex.output.report.phrases import Row, with_interval


def attachment_sentences(rule: Row) -> list[str]:
    """Say how an actor's degree goes with their chance of joining the next tie."""
    return [_on_attachment(rule)]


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
