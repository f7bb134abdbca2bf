"""How often the test of agreement is right, on layers whose groups are known."""

import pandas as pd

from collabplex._core.seeds import random_stream
from collabplex.measures.multilayer.pairs import measure_multiplex
from collabplex.models.groups import YEARS, PlantedGroups
from collabplex.settings.simulation import Recovery
from collabplex.validation.agreement import judge_pairs

TRIALS_PER_CELL = 9
"""Duplexes of each size and kind, for each of the settings' `trials`."""
MOST_PEOPLE = 2000


def recover_verdicts(settings: Recovery, seed: int) -> pd.DataFrame:
    """Judge duplexes of many kinds whose groups are unrelated, and as many where they are the same.

    `planted` is 1 for the same groups, and `estimate` is 1 for the verdict `agree`. So the mean
    error of `false_agree` is the rate of false alarms, and that of `true_agree` the rate of misses.
    """
    rows = []
    for people in sorted({min(nodes, MOST_PEOPLE) for nodes in settings.nodes}):
        for trial in range(TRIALS_PER_CELL * settings.trials):
            for same_groups in (False, True):
                stream = random_stream(seed, "groups", people, trial, same_groups)
                planted = PlantedGroups(
                    people,
                    same_groups,
                    shared=stream.choice([0, 0.2, 0.4, 0.6]),
                    teams_per_person=stream.choice([1.5, 3, 6]),
                    group_size=stream.choice([10, 25]),
                    career=stream.choice([4, YEARS]),
                )
                layers, own_seed = planted.draw(stream), int(stream.integers(2**31))
                pairs = measure_multiplex(layers, own_seed).pairs
                (verdict,) = judge_pairs(layers, pairs, own_seed)["verdict"]
                rows.append(
                    {
                        "estimator": "true_agree" if same_groups else "false_agree",
                        "size": people,
                        "trial": trial,
                        "planted": float(same_groups),
                        "estimate": None if verdict == "too_small" else float(verdict == "agree"),
                        "status": verdict,
                        "shared": planted.shared,
                        "teams_per_person": planted.teams_per_person,
                        "career": planted.career,
                    }
                )
    return pd.DataFrame(rows)
