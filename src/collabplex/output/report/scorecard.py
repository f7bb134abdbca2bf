"""The papers' claims on the page: a summary, and a table for each verdict."""

import pandas as pd

from collabplex.output.report.cells import Shown
from collabplex.output.report.phrases import Finding, listing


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


_CLAIM = {
    "paper": "Paper",
    "network": "About",
    "claim": "Claim",
    "relation": "Relation",
    "published": "Published",
}
_DECIDED = {**_CLAIM, "obtained": "Obtained", "tolerance": "Tolerance"}
SCORECARD = {
    "differs": Shown(
        "Claims that differ",
        "The tolerance is the paper's printed precision plus the scatter of the simulation.",
        _DECIDED,
    ),
    "reproduced": Shown(
        "Claims reproduced", "An inequality has to hold by more than its tolerance.", _DECIDED, True
    ),
    "needs data": Shown(
        "Claims that need the papers' data",
        "Mark a network with published_as to score it.",
        _CLAIM,
        True,
    ),
}
