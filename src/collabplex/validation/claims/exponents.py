"""Exponents that a paper prints without the range of k that it fitted."""

import pandas as pd

from collabplex.measures.fitting.lines import fit_line
from collabplex.settings.networks import Range
from collabplex.validation.claims.published import OTHER_RANGE


def exponents_by_range(name: str, curve: pd.DataFrame, k_range: Range) -> dict[str, float]:
    """Fit a curve's exponent over `k_range`, and again with each end moved by a factor of 3.

    The models' curves bend, so the range moves an exponent more than the random numbers do.
    """
    first, last = k_range
    found = {name: fit_line(curve, first, last).fit.value}
    others = [(first // 3, last), (first * 3, last)]
    if last:
        others += [(first, last // 3), (first, last * 3)]
    for low, high in others:
        words = f"k from {max(low, 1)}" + (f" to {high}" if high else "")
        found[name + OTHER_RANGE + words] = fit_line(curve, low, high).fit.value
    return found
