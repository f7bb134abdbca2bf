"""The papers' claims on the page: a summary, and a table for each verdict."""

import pandas as pd

from collabplex.output.report.phrases import Finding, listing
from collabplex.studies.declarations import Column, Table

# What is said of one claim with each verdict, and of several.
_WORDS = {
    "reproduced": ("is reproduced", "are reproduced"),
    "borderline": ("is borderline", "are borderline"),
    "differs": ("differs", "differ"),
    "not measured": ("could not be measured on the data given",) * 2,
    "needs data": ("needs that data", "need that data"),
}
_SUBJECTS = {
    "simulation": "Of {} claims about their models, which need no data, {}.",
    "data": "Of {} claims about their own data, {}.",
    "construction": "Counted apart, of {} that hold by construction, {}.",
    "arithmetic": "Counted apart, of {} that are only arithmetic on the papers' numbers, {}.",
}


def scorecard_finding(scorecard: pd.DataFrame) -> Finding:
    """Say how the papers' claims fared. Those that test no model and no data are counted apart."""
    sentences = []
    for basis, sentence in _SUBJECTS.items():
        verdicts = scorecard.loc[scorecard["basis"] == basis, "verdict"]
        if len(verdicts):
            sentences.append(sentence.format(len(verdicts), _tally(verdicts)))
    return Finding("The two papers", sentences, [])


def _tally(verdicts: pd.Series) -> str:
    counts = verdicts.value_counts()
    if len(counts) == 1:
        return f"all {_WORDS[verdicts.iloc[0]][1]}"
    return listing(
        f"{counts[verdict]} {one if counts[verdict] == 1 else several}"
        for verdict, (one, several) in _WORDS.items()
        if verdict in counts
    )


_CLAIM = {
    "paper": Column("Paper"),
    "network": Column("About"),
    "claim": Column("Claim"),
    "relation": Column("Relation"),
    "published": Column("Published"),
}
_DECIDED = {
    **_CLAIM,
    "obtained": Column("Obtained"),
    "tolerance": Column("Tolerance"),
    "basis": Column("Basis"),
}
BY_VERDICT = [
    Table(
        name="differs",
        title="Claims that differ",
        caption="The tolerance is the printed precision plus twice the measured scatter of one "
        "run, or once for an inequality. Its range allows for the run's own uncertainty.",
        columns=_DECIDED,
    ),
    Table(
        name="borderline",
        title="Borderline claims",
        caption="The gap lies in the tolerance's range, or the verdict turns on the range of a "
        "fit, so this run cannot tell.",
        columns={**_DECIDED, "note": Column("Note")},
    ),
    Table(
        name="not measured",
        title="Claims that could not be measured",
        caption="The network was given, but the value is missing from its tables. It may be too "
        "small for a fit, or the config may leave out the pair of layers or the models.",
        columns={**_CLAIM, "note": Column("Note")},
    ),
    Table(
        name="reproduced",
        title="Claims reproduced",
        caption="An inequality has to hold by more than its tolerance. A row whose basis is "
        "construction or arithmetic tests neither a model nor data.",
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
