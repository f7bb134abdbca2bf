"""The papers' claims on the page: a summary, and a table for each verdict."""

import pandas as pd

from collabplex.output.report.phrases import Finding, listing
from collabplex.studies.declarations import Column, Table


def scorecard_finding(scorecard: pd.DataFrame) -> Finding:
    """Say how the papers' claims fared."""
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
    "paper": Column("Paper"),
    "network": Column("About"),
    "claim": Column("Claim"),
    "relation": Column("Relation"),
    "published": Column("Published"),
}
_DECIDED = {**_CLAIM, "obtained": Column("Obtained"), "tolerance": Column("Tolerance")}
BY_VERDICT = [
    Table(
        name="differs",
        title="Claims that differ",
        caption="The tolerance is the printed precision plus the scatter of the simulation.",
        columns=_DECIDED,
    ),
    Table(
        name="reproduced",
        title="Claims reproduced",
        caption="An inequality has to hold by more than its tolerance.",
        columns=_DECIDED,
        in_report="folded",
    ),
    Table(
        name="needs data",
        title="Claims that need the papers' data",
        caption="Mark a network with published_as to score it.",
        columns=_CLAIM,
        in_report="folded",
    ),
]
