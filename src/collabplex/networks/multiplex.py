"""Layers of teams, and the multiplex networks that they project to."""

import glob
import itertools
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex._core.incidence import Incidence, column_counts, count_people
from collabplex.errors import CollabplexError, quoted
from collabplex.networks.graph import Graph, project
from collabplex.networks.sizes import check_projectable, dominance_note, eligible_teams, most_links
from collabplex.settings.networks import MAX_LAYERS, MultiplexStudy, Selection
from collabplex.teams import Teams

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Multiplex:
    """Named layers on one set of nodes."""

    layers: dict[str, Graph]
    active: dict[str, int] = field(default_factory=dict)
    """How many of the nodes have a team on each layer; all of them if not given."""

    @classmethod
    def of_teams(cls, teams: Mapping[str, Incidence]) -> Self:
        """Each layer's teams, projected."""
        return cls(
            {name: project(own) for name, own in teams.items()},
            {name: count_people(own) for name, own in teams.items()},
        )

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Every two layers, in the layers' order."""
        return list(itertools.combinations(self.layers, 2))


@dataclass(frozen=True)
class LayeredTeams:
    """Which teams are on which layer: all that is needed to build a multiplex or a duplex."""

    names: list[str]
    memberships: Incidence
    on_layer: Mask
    """A row for each layer and a column for each team."""
    require_all: bool
    has_teams: bool = True
    """False for an edge list, whose teams are only links."""
    oversized: dict[str, int] = field(default_factory=dict)
    """For each layer, the teams that `max_team_size` left out."""

    @classmethod
    def select(cls, teams: Teams, study: MultiplexStudy) -> Self:
        """Sort the teams into the study's layers, and check that a multiplex can be built."""
        eligible = eligible_teams(teams, study)
        layers = study.layers or _layer_per_label(teams)
        wanted = {name: _layer(teams, eligible, name, layer) for name, layer in layers.items()}
        on_layer = np.array([chosen & eligible for chosen in wanted.values()])
        too_large = teams.within(study) & ~eligible
        used = np.flatnonzero(on_layer.any(axis=0))
        layered = cls(
            list(layers),
            teams.memberships[used],
            on_layer[:, used],
            study.active == "all",
            "links" not in teams.notes,
            {name: int((chosen & too_large).sum()) for name, chosen in wanted.items()},
        )
        if not len(layered.people()):
            raise CollabplexError(layered._why_no_one_is_on_all())
        linked = layered._among_duplexes()
        check_projectable(linked, teams.ids.take(used))
        if note := dominance_note(linked):
            log.warning("%s", note)
        log.info("%s people on %d layers", f"{len(layered.people()):,}", len(layers))
        return layered

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Every two layers, in the layers' order."""
        return list(itertools.combinations(self.names, 2))

    def only(self, names: Sequence[str]) -> Self:
        """These layers alone, so that the people are chosen anew."""
        rows = [self.names.index(name) for name in names]
        return replace(self, names=list(names), on_layer=self.on_layer[rows])

    def people(self) -> Ints:
        """The nodes, as numbers of the data set's people. A solo team makes a person active."""
        activity = self.activity()
        return np.flatnonzero(activity.all(axis=0) if self.require_all else activity.any(axis=0))

    def multiplex(self) -> Multiplex:
        """Each layer's teams projected onto the nodes."""
        among_nodes = self.memberships[:, self.people()]
        layers = zip(self.names, self.on_layer, strict=True)
        return Multiplex.of_teams({name: among_nodes[rows] for name, rows in layers})

    def activity(self) -> Mask:
        """For each layer, who of the data set's people has a team on it."""
        return np.array([column_counts(self.memberships[chosen]) > 0 for chosen in self.on_layer])

    def most_links(self) -> int:
        """An upper bound on the links of any layer, in the multiplex or in one of its duplexes."""
        linked = self._among_duplexes()
        return max(most_links(linked[chosen]) for chosen in self.on_layer)

    def _among_duplexes(self) -> Incidence:
        """Each pair's duplex is built too, and holds more people than the whole multiplex."""
        return self.memberships[:, np.flatnonzero(self.activity().sum(axis=0) > self.require_all)]

    def _why_no_one_is_on_all(self) -> str:
        activity = self.activity()
        shared = {
            (self.names[a], self.names[b]): int((activity[a] & activity[b]).sum())
            for a, b in itertools.combinations(range(len(activity)), 2)
        }
        a, b = min(shared, key=shared.__getitem__)
        return (
            f"No one is active on all {len(activity)} layers ({a!r} and {b!r} share "
            f"{shared[a, b]:,} people). Choose fewer or wider layers, or set `active: any`."
        )


def _layer(teams: Teams, eligible: Mask, name: str, selection: Selection) -> Mask:
    try:
        chosen = teams.select(selection)
    except CollabplexError as error:
        raise CollabplexError(f"Layer {name!r}: {error}") from None
    if not (chosen & eligible).any():
        raise CollabplexError(
            f"Layer {name!r} has no team left after `since`, `until` and `max_team_size`. "
            "Widen them."
        )
    return chosen


def _layer_per_label(teams: Teams) -> dict[str, Selection]:
    if not 2 <= len(teams.labels) <= MAX_LAYERS:
        raise CollabplexError(
            f"Without `layers`, each label is a layer, which takes 2 to {MAX_LAYERS} labels. "
            f"These teams have {len(teams.labels):,} ({quoted(teams.labels, 5)}): set `layers`."
        )
    return {label: Selection(labels=[glob.escape(label)]) for label in teams.labels}
