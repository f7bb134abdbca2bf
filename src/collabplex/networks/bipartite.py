"""Bipartite networks of actors and ties: teams as they are, with the order in which they came."""

import logging
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from collabplex._core.arrays import Mask
from collabplex._core.incidence import Incidence, column_counts
from collabplex.errors import CollabplexError
from collabplex.networks.sizes import check_projectable, dominance_note, eligible_teams
from collabplex.settings.networks import BipartiteStudy
from collabplex.teams import Teams

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Bipartite:
    """Teams in the order of time, the undated ones last."""

    history: Incidence
    """With the teams before `since`, which only give actors their degrees."""
    dates: NDArray[np.datetime64]
    studied: Mask
    oversized: int = 0
    """The teams that `max_team_size` left out."""

    @classmethod
    def select(cls, teams: Teams, study: BipartiteStudy, seed: int = 1) -> Self:
        """The study's teams. Those that share a date are ordered by a seeded hash of their id."""
        if "links" in teams.notes:
            raise CollabplexError(f"{teams.notes['links']} It cannot be a bipartite network.")
        from_the_start = study.model_copy(update={"since": None})
        labelled, eligible = teams.select(from_the_start), eligible_teams(teams, from_the_start)
        known, oversized = (
            labelled & eligible,
            int((labelled & ~eligible & teams.within(study)).sum()),
        )
        studied = known & teams.within(study)
        if not studied.any():
            raise CollabplexError(
                "No team is left after `labels`, `since`, `until` and `max_team_size`. Widen them."
            )
        rows = np.flatnonzero(known)
        ids = teams.ids.take(rows).to_numpy(zero_copy_only=False)
        shuffled = pd.util.hash_array(ids, hash_key=f"{seed % 10**16:016}", categorize=False)
        rows = rows[np.lexsort((shuffled, teams.dates[rows]))]
        network = cls(
            _without_idle(teams.memberships[rows]), teams.dates[rows], studied[rows], oversized
        )
        memberships = network.memberships
        check_projectable(memberships, teams.ids.take(rows[network.studied]))
        log.info("%s actors in %s ties", *(f"{n:,}" for n in memberships.shape[::-1]))
        if note := dominance_note(memberships):
            log.warning("%s", note)
        return network

    @property
    def memberships(self) -> Incidence:
        """The ties under study, and their actors."""
        return self.history if self.studied.all() else _without_idle(self.history[self.studied])


def _without_idle(memberships: Incidence) -> Incidence:
    return memberships[:, np.flatnonzero(column_counts(memberships))]
