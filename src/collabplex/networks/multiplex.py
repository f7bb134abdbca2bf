"""Layers of teams, and the multiplex networks that they project to."""

import glob
import itertools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from collabplex._core.arrays import Ints, Mask
from collabplex._core.incidence import Incidence, column_counts
from collabplex.errors import CollabplexError, quoted
from collabplex.networks.graph import Graph, project
from collabplex.networks.sizes import check_projectable, dominance_note, eligible_teams, most_links
from collabplex.settings.networks import MAX_LAYERS, LayerSelection, Period, Selection
from collabplex.teams import Teams

log = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Multiplex:
    """Named layers on one set of nodes, without the teams that made them.

    `collabplex.from_networkx`, `collabplex.grow_duplex` and `LayeredTeams.multiplex` make one.

    Attributes
    ----------
    layers : dict of str to scipy.sparse.csr_array
        Each layer's symmetric adjacency matrix.
    people : pandas.DataFrame
        Each node's `key` and `name`, in the order of the matrices' rows.
    activity : numpy.ndarray
        A row for each layer, which marks the nodes that take part in it, if only alone.
    """

    layers: dict[str, Graph]
    people: pd.DataFrame
    activity: Mask

    @classmethod
    def of_graphs(cls, layers: dict[str, Graph]) -> Self:
        """Make a multiplex whose nodes go by their numbers and take part in every layer."""
        numbers = np.arange(next(iter(layers.values())).shape[0])
        people = pd.DataFrame({"key": numbers, "name": numbers})
        return cls(layers, people, np.ones((len(layers), len(numbers)), np.bool_))

    def __repr__(self) -> str:
        links = ", ".join(f"{name}: {graph.nnz // 2:,}" for name, graph in self.layers.items())
        return f"<Multiplex of {len(self.people):,} people, with links on {links}>"

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Every two layers, in the layers' order."""
        return list(itertools.combinations(self.layers, 2))

    def multiplex(self) -> Self:
        """Return this multiplex, so that it can stand wherever `LayeredTeams` can."""
        return self

    def size(self) -> dict[str, int]:
        """Give the `layers`, the `nodes` and the most `links` on one layer."""
        links = max(graph.nnz // 2 for graph in self.layers.values())
        return {"layers": len(self.layers), "nodes": len(self.people), "links": links}


@dataclass(frozen=True, repr=False)
class LayeredTeams:
    """Teams sorted into layers: all that is needed to build a multiplex, or one of its duplexes.

    `collabplex.select_layers` makes one.

    Attributes
    ----------
    names : list of str
        The names of the layers.
    people : pandas.DataFrame
        Each node's `key` and `name`.
    memberships : scipy.sparse.csr_array
        A row for each team on any layer, and a column for each of their members.
    members : pyarrow.Table
        The `key` and `name` of each column. With `require_all`, only some of them are nodes.
    on_layer : numpy.ndarray
        A row for each layer, which marks its teams.
    dates : numpy.ndarray
        The date of each team; NaT if it is unknown.
    require_all : bool
        Whether the nodes are the people on all layers, or those on any.
    has_teams : bool
        False for an edge list, whose teams are only links.
    oversized : dict of str to int
        For each layer, how many teams `max_team_size` left out.
    """

    names: list[str]
    memberships: Incidence
    members: pa.Table
    on_layer: Mask
    dates: NDArray[np.datetime64]
    require_all: bool
    has_teams: bool = True
    oversized: dict[str, int] = field(default_factory=dict)

    @classmethod
    def select(cls, teams: Teams, selection: LayerSelection) -> Self:
        """Sort the teams into layers, and check that a multiplex can be built from them."""
        eligible = eligible_teams(teams, selection)
        layers = selection.layers or _layer_per_label(teams)
        wanted = {
            name: _layer(teams, eligible, name, layer, selection) for name, layer in layers.items()
        }
        on_layer = np.array([chosen & eligible for chosen in wanted.values()])
        _check_distinct(list(layers), on_layer)
        if not selection.cross_listed:
            on_layer = _without_cross_listed(list(layers), on_layer)
        too_large = teams.within(selection) & ~eligible
        used = np.flatnonzero(on_layer.any(axis=0))
        memberships = teams.memberships[used]
        members = np.flatnonzero(column_counts(memberships))
        layered = cls(
            names=list(layers),
            memberships=memberships[:, members],
            members=teams.people.take(members),
            on_layer=on_layer[:, used],
            dates=teams.dates[used],
            require_all=selection.active == "all",
            has_teams="links" not in teams.notes,
            oversized={name: int((chosen & too_large).sum()) for name, chosen in wanted.items()},
        )
        if not len(layered.nodes()):
            raise CollabplexError(layered._why_no_one_is_on_all())
        linked = layered._among_duplexes()
        check_projectable(linked, teams.ids.take(used))
        if note := dominance_note(linked):
            log.warning("%s", note)
        log.info("%s people on %d layers", f"{len(layered.nodes()):,}", len(layers))
        return layered

    def __repr__(self) -> str:
        counts = zip(self.names, self.on_layer.sum(axis=1), strict=True)
        teams = ", ".join(f"{name}: {count:,}" for name, count in counts)
        return f"<LayeredTeams of {len(self.nodes()):,} people, with teams on {teams}>"

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Every two layers, in the layers' order."""
        return list(itertools.combinations(self.names, 2))

    @property
    def people(self) -> pd.DataFrame:
        """Each node's `key` and `name`."""
        people: pd.DataFrame = self.members.take(self.nodes()).to_pandas()
        return people

    def only(self, names: Sequence[str]) -> Self:
        """Keep these layers alone. The nodes are then those of these layers."""
        rows = [self.names.index(name) for name in names]
        return replace(self, names=list(names), on_layer=self.on_layer[rows])

    def with_teams(self, chosen: Mask) -> Self:
        """Keep the marked teams alone, and their members. The nodes are then chosen anew."""
        memberships = self.memberships[chosen]
        members = np.flatnonzero(column_counts(memberships))
        return replace(
            self,
            memberships=memberships[:, members],
            members=self.members.take(members),
            on_layer=self.on_layer[:, chosen],
            dates=self.dates[chosen],
        )

    def nodes(self) -> Ints:
        """Give the columns of `memberships` that are nodes. A solo team makes a person active."""
        activity = self._activity()
        return np.flatnonzero(activity.all(axis=0) if self.require_all else activity.any(axis=0))

    def multiplex(self) -> Multiplex:
        """Link every two nodes who share a team, on each layer."""
        nodes = self.nodes()
        among_nodes = self.memberships[:, nodes]
        layers = zip(self.names, self.on_layer, strict=True)
        graphs = {name: project(among_nodes[rows]) for name, rows in layers}
        return Multiplex(graphs, self.people, self._activity()[:, nodes])

    def size(self) -> dict[str, int]:
        """Give the `layers`, `nodes` and `seats`, and bounds on the links of one layer.

        `links` is for the whole multiplex, and `duplex_links` for any two of its layers alone.
        """
        nodes = self.nodes()
        links, duplex_links = (
            max(most_links(linked[chosen]) for chosen in self.on_layer)
            for linked in (self.memberships[:, nodes], self._among_duplexes())
        )
        counts = {"layers": len(self.names), "nodes": len(nodes), "seats": self.memberships.nnz}
        return {**counts, "links": links, "duplex_links": duplex_links}

    def _activity(self) -> Mask:
        """Mark, in a row for each layer, the members who have a team on it."""
        return np.array([column_counts(self.memberships[chosen]) > 0 for chosen in self.on_layer])

    def _among_duplexes(self) -> Incidence:
        """Keep the people who are a node of any duplex, which are more than the multiplex has."""
        fewest_layers = 2 if self.require_all else 1
        return self.memberships[:, np.flatnonzero(self._activity().sum(axis=0) >= fewest_layers)]

    def _why_no_one_is_on_all(self) -> str:
        activity = self._activity()
        shared = {
            (self.names[a], self.names[b]): int((activity[a] & activity[b]).sum())
            for a, b in itertools.combinations(range(len(activity)), 2)
        }
        a, b = min(shared, key=shared.__getitem__)
        return (
            f"No one is active on all {len(activity)} layers ({a!r} and {b!r} share "
            f"{shared[a, b]:,} people). Choose fewer or wider layers, or set `active: any`."
        )


def _layer(teams: Teams, eligible: Mask, name: str, selection: Selection, period: Period) -> Mask:
    try:
        chosen = teams.select(selection, period)
    except CollabplexError as error:
        raise CollabplexError(f"Layer {name!r}: {error}") from None
    if not (chosen & eligible).any():
        raise CollabplexError(
            f"Layer {name!r} has no team left after `since`, `until` and `max_team_size`. "
            "Widen them."
        )
    return chosen


def _without_cross_listed(names: list[str], on_layer: Mask) -> Mask:
    kept: Mask = on_layer & (on_layer.sum(axis=0) == 1)
    for name, chosen in zip(names, kept, strict=True):
        if not chosen.any():
            raise CollabplexError(
                f"Each team of layer {name!r} is on another layer too, so `cross_listed: false` "
                "leaves it none."
            )
    return kept


def _check_distinct(names: list[str], on_layer: Mask) -> None:
    """Refuse two layers with the same teams, which would be found to agree perfectly."""
    first_with: dict[bytes, str] = {}
    for name, chosen in zip(names, on_layer, strict=True):
        if (first := first_with.setdefault(chosen.tobytes(), name)) != name:
            raise CollabplexError(
                f"Layers {first!r} and {name!r} have the same teams ({chosen.sum():,}), so "
                "there is nothing to compare. Give them other labels or periods in `layers`."
            )


def _layer_per_label(teams: Teams) -> dict[str, Selection]:
    if not 2 <= len(teams.labels) <= MAX_LAYERS:
        raise CollabplexError(
            f"Without `layers`, each label is a layer, which takes 2 to {MAX_LAYERS} labels. "
            f"These teams have {len(teams.labels):,} ({quoted(teams.labels, 5)}): set `layers`."
        )
    return {label: Selection(labels=[glob.escape(label)]) for label in teams.labels}
