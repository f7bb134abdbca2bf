"""What each mechanism adds to the likelihood of the latest teams, when fitted to earlier ones."""

import math

import numpy as np
import pandas as pd
from scipy.special import ndtri

from collabplex.calibration.recruitment.fitting import RecruitmentFit
from collabplex.calibration.recruitment.pooling import LINKS
from collabplex.measures.significance import LEVEL
from collabplex.models.recruitment.terms import CLOSURE, REGROUP, REPEAT

HELD_OUT = 0.25
GAIN_COLUMNS = ["mechanism", "gain", "gain_low", "gain_high", "verdict", "seats"]


def held_out_gains(fit: RecruitmentFit) -> pd.DataFrame:
    """Fit with and without each mechanism, and compare on the last quarter of the scored teams.

    A gain is in natural logarithms for each incumbent's seat. A mechanism `helps` if the interval
    lies above 0.
    """
    pooling, early = fit.pooling, math.ceil((1 - HELD_OUT) * len(fit.scored))
    without = {
        "acquaintance": pooling.without(*LINKS),
        "repeat": pooling.without(REPEAT, REGROUP),
        "regrouping": pooling.without(REGROUP),
        "closure": pooling.without(CLOSURE),
        "carry_over": pooling.without_carry_over(),
    }
    seats, counts = fit.timeline.incumbents[fit.scored[early:]], fit.stands_for[early:]
    whole, total = fit.held_out(pooling, early), (counts * seats).sum()
    rows = []
    for name, reduced in without.items():
        gains = whole - fit.held_out(reduced, early)
        gain = (counts * gains).sum() / total
        margin = (
            ndtri(1 - LEVEL / 2) * np.sqrt(np.sum((counts * (gains - gain * seats)) ** 2)) / total
        )
        verdict = "helps" if gain > margin else "not_shown"
        rows.append((name, gain, gain - margin, gain + margin, verdict, seats.sum()))
    return pd.DataFrame(rows, columns=GAIN_COLUMNS)
