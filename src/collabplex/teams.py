"""Teams: what every source becomes and every study starts from."""

import fnmatch
import logging
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from collabplex._core.arrays import Ints, Mask
from collabplex._core.incidence import Incidence, column_counts
from collabplex.errors import CollabplexError, nearest, quoted
from collabplex.settings.networks import Period, Selection

log = logging.getLogger(__name__)


def label_key(label: str) -> str:
    """What is left of a label when letter case, width and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


@dataclass(frozen=True)
class Teams:
    """Teams in the order of their ids, with people and labels in the order of their keys."""

    ids: pa.Array
    dates: NDArray[np.datetime64]
    """Days, NaT if unknown. A year or a month stands as its first day."""
    sizes: Ints
    """Distinct people in each team, with those who are not identified."""
    memberships: Incidence
    people: pa.Table
    """`key` and display `name`."""
    labelling: Incidence
    labels: list[str]
    notes: dict[str, str] = field(default_factory=dict)
    """Caveats by topic: `labels`, `members`, and `links` if the teams are only links."""
    summary: dict[str, int | str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def select(self, selection: Selection) -> Mask:
        """The teams that carry a matching label and lie in the period."""
        chosen = self.within(selection)
        if selection.labels is None and not selection.exclude:
            return chosen
        patterns = selection.labels or ["*"]
        matches = [self._matching(pattern) for pattern in patterns]
        wanted = np.logical_or.reduce(matches)
        if not wanted.any():
            raise CollabplexError(self._no_label_matches(patterns))
        for pattern, match in zip(patterns, matches, strict=True):
            if not match.any():
                log.warning(self._no_label_matches([pattern]))
        for pattern in selection.exclude:
            wanted &= ~self._matching(pattern)
        if not wanted.any():
            raise CollabplexError(f"`exclude` removes every label that matches {quoted(patterns)}.")
        return chosen & np.asarray(self.labelling @ wanted, np.bool_)

    def within(self, period: Period) -> Mask:
        """The teams dated in the period; all teams if it has no end."""
        chosen = np.ones(len(self), np.bool_)
        if period.since:
            chosen &= self.dates >= np.datetime64(period.since)
        if period.until:
            chosen &= self.dates <= np.datetime64(period.until)
        if not chosen.any():
            dated = self.dates[~np.isnat(self.dates)]
            raise CollabplexError(
                f"No team lies between `since` and `until`; the data run from {dated.min()} "
                f"to {dated.max()}."
                if len(dated)
                else "`since` and `until` need dates, and these teams have none."
            )
        return chosen

    def _matching(self, pattern: str) -> Mask:
        key = label_key(pattern)
        # The literal too, for labels with brackets or question marks.
        expression = re.compile(rf"{fnmatch.translate(key)}|{re.escape(key)}\Z")
        return np.array([bool(expression.match(label_key(label))) for label in self.labels], bool)

    def _no_label_matches(self, patterns: Sequence[str]) -> str:
        problem = f"No label matches {quoted(patterns)}. {self.notes.get('labels', '')}".strip()
        if not self.labels:
            hint = "" if "labels" in self.notes else " For a table, set `columns.labels`."
            return f"{problem} These teams have no labels at all.{hint}"
        commonest = [self.labels[i] for i in np.argsort(-column_counts(self.labelling))]
        stems = [label_key(pattern.replace("*", "")) for pattern in patterns]
        stems = [stem for stem in stems if len(stem) > 1]
        near = [label for stem in stems for label in nearest(stem, self.labels, 4, 0.6)]
        near += [label for label in commonest if any(stem in label_key(label) for stem in stems)]
        kind, shown = ("Nearest", dict.fromkeys(near)) if near else ("Commonest", commonest)
        return f"{problem} {kind} labels: {quoted(shown, 8)} (all are in labels.csv)."
