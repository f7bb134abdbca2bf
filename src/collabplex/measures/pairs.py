"""Everything that is measured on a multiplex's pairs of layers, before any model is grown."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from collabplex.measures.artefacts import TeamsOfPair, chance_scatter, repeats_for
from collabplex.measures.communities import Partition
from collabplex.measures.layers import compare_layers, partition_layers
from collabplex.measures.shapes import layer_shape, stretching
from collabplex.measures.similarity import compare_partitions
from collabplex.networks.graph import degrees
from collabplex.networks.multiplex import LayeredTeams, Multiplex
from collabplex.parallel import Spread, in_turn
from collabplex.tables import stacked

_TEAM_MEASURES = ["shared_link_fraction", "ami_exclusive"]
_SHUFFLED = ["ami_shuffled", "ami_shuffled_sd"]


class PairTables(NamedTuple):
    """What calibration and the check of its fit take from the data."""

    pairs: pd.DataFrame
    exclusive: pd.DataFrame
    """The same without the teams on both layers, for the pairs that have such teams."""
    shapes: pd.DataFrame


class _TeamCheck(NamedTuple):
    shared_link_fraction: float = math.nan
    ami_exclusive: float = math.nan
    ami_shuffled: float = math.nan
    ami_shuffled_sd: float = math.nan
    exclusive: pd.DataFrame = pd.DataFrame()


def examine(
    multiplex: Multiplex,
    partitions: Mapping[str, Partition],
    layered: LayeredTeams | None = None,
    seed: int = 1,
    shuffle: bool = True,
    spread: Spread = in_turn,
) -> PairTables:
    """Compare each two layers. Without the teams in `layered`, the measures of teams stay empty."""

    def repeats(names: Iterable[str]) -> int:
        return repeats_for(max(multiplex.layers[name].nnz for name in names) // 2)

    runs = [partitions]
    runs += [
        partition_layers(multiplex, seed, run, spread)
        for run in range(1, repeats(multiplex.layers))
    ]
    pairs = compare_layers(multiplex, partitions)
    pairs["ami_seed_sd"] = [
        pd.Series([compare_partitions(run[a], run[b]).ami for run in runs]).std()
        for a, b in multiplex.pairs
    ]
    pairs["ami_chance_sd"] = [
        chance_scatter(partitions[a], partitions[b], seed) for a, b in multiplex.pairs
    ]
    checks = [_TeamCheck()] * len(pairs)
    if layered and layered.has_teams:
        tasks = (
            (TeamsOfPair.of(layered, pair), ami, repeats(pair) * shuffle, seed)
            for pair, ami in zip(multiplex.pairs, pairs["ami"], strict=True)
        )
        checks = list(spread(lambda task: _check_teams(*task), tasks))
    for column in _TEAM_MEASURES + _SHUFFLED * shuffle:
        pairs[column] = [getattr(check, column) for check in checks]
    shape_of = {name: _shape(multiplex, name, partitions[name]) for name in multiplex.layers}
    shapes = pd.DataFrame(
        {"layer_a": a, "layer_b": b, **row}
        for a, b in multiplex.pairs
        for row in shape_of[a] + shape_of[b]
    )
    return PairTables(pairs, stacked(check.exclusive for check in checks), shapes)


def examine_whole(
    layers: LayeredTeams | Multiplex, seed: int = 1, shuffle: bool = True, spread: Spread = in_turn
) -> PairTables:
    """`examine`, from the start."""
    layered, multiplex = (
        (None, layers) if isinstance(layers, Multiplex) else (layers, layers.multiplex())
    )
    partitions = partition_layers(multiplex, seed, spread=spread)
    return examine(multiplex, partitions, layered, seed, shuffle, spread)


def examine_duplexes(
    layered: LayeredTeams, pairs: Iterable[tuple[str, str]], seed: int = 1, spread: Spread = in_turn
) -> PairTables:
    """`examine` for each pair of layers alone, on its own people: Table 3 of the paper."""
    found = list(spread(partial(examine_whole, seed=seed, shuffle=False), map(layered.only, pairs)))
    return PairTables(*(stacked(tables[part] for tables in found) for part in range(3)))


def _check_teams(teams: TeamsOfPair, ami: float, deals: int, seed: int) -> _TeamCheck:
    check = _TeamCheck(teams.shared_link_fraction(), ami)
    if check.shared_link_fraction > 0:
        apart = teams.exclusive()
        exclusive = compare_layers(apart, partition_layers(apart, seed))
        check = check._replace(ami_exclusive=exclusive["ami"].item(), exclusive=exclusive)
    mean, deviation = teams.shuffled_ami(deals, seed) if deals else (math.nan, math.nan)
    return check._replace(ami_shuffled=mean, ami_shuffled_sd=deviation)


def _shape(multiplex: Multiplex, name: str, partition: Partition) -> list[dict[str, Any]]:
    degree = degrees(multiplex.layers[name])
    alpha = stretching(degree)
    values = {key: (value,) * 3 for key, value in layer_shape(degree, partition).items()}
    return [
        {"layer": name, "measure": measure, "data": value, "data_low": low, "data_high": high}
        for measure, (value, low, high) in {**values, "stretched_alpha": alpha[:3]}.items()
    ]
