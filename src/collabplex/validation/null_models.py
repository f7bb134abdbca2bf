"""Layers that keep the data's bookkeeping, and lose what a test asks about."""

from dataclasses import replace

import numpy as np

from collabplex._core.incidence import row_counts
from collabplex.measures.multilayer.shared_teams import TeamsOfPair
from collabplex.models.configuration import rewire
from collabplex.networks.multiplex import LayeredTeams


def refill_teams(teams: TeamsOfPair, stream: np.random.Generator) -> TeamsOfPair:
    """Shuffle people between the teams of the same year and the same layers.

    Each team keeps its size, labels and date. Each person keeps their number of teams in each year
    on either layer and on both, and of those in which they are the only node. Only who works with
    whom is lost.
    """
    is_solo = row_counts(teams.memberships) < 2
    kinds = 8 * teams.years + 4 * is_solo + 2 * teams.on_a + teams.on_b
    return replace(teams, memberships=rewire(teams.memberships, stream, kinds))


def permute_labels(
    layered: LayeredTeams, pair: tuple[str, str], stream: np.random.Generator
) -> LayeredTeams:
    """Permute two layers' labels among the teams of one size that carry exactly one of them.

    The teams stay whole, so only the link between labels and groups is lost. Who is active on a
    layer changes, and so the nodes are chosen anew.
    """
    a, b = map(layered.names.index, pair)
    on_layer = layered.on_layer.copy()
    teams = np.flatnonzero(on_layer[a] != on_layer[b])
    sizes = row_counts(layered.memberships)[teams]
    by_size = teams[np.argsort(sizes, kind="stable")]
    at_random = teams[np.lexsort((stream.random(len(teams)), sizes))]
    on_layer[a, by_size] = layered.on_layer[a, at_random]
    on_layer[b, teams] = ~on_layer[a, teams]
    return replace(layered, on_layer=on_layer)
