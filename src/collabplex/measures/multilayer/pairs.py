"""Everything that is measured on a multiplex's pairs of layers, before any model is grown."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from collabplex._core.frames import Tables, stacked
from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.measures.layers.communities import Partition
from collabplex.measures.layers.shapes import layer_shape, stretching
from collabplex.measures.layers.summary import partition_layers, summarise_layers
from collabplex.measures.multilayer.artefacts import TeamsOfPair, chance_scatter, repeats_for
from collabplex.measures.multilayer.similarity import compare_partitions, edge_overlap
from collabplex.networks.graph import degrees
from collabplex.networks.multiplex import LayeredTeams, Multiplex

_TEAM_MEASURES = ["shared_link_fraction", "ami_exclusive"]
_SHUFFLED = ["ami_shuffled", "ami_shuffled_sd"]


class PairTables(Tables):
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


def compare_layers(multiplex: Multiplex, partitions: Mapping[str, Partition]) -> pd.DataFrame:
    """How alike each two layers are, beside each one's own measures: all that calibration needs."""
    layers = summarise_layers(multiplex).set_index("layer")
    layers["largest_share"] = [partitions[name].largest_share for name in multiplex.layers]
    return pd.DataFrame(
        {
            "layer_a": a,
            "layer_b": b,
            "nodes": layers.at[a, "nodes"],
            "linked_nodes": int((partitions[a].linked & partitions[b].linked).sum()),
            **{
                f"{measure}_{side}": layers.at[name, measure]
                for measure in ("mean_degree", "clustering", "isolated", "active", "largest_share")
                for side, name in (("a", a), ("b", b))
            },
            **compare_partitions(partitions[a], partitions[b])._asdict(),
            "edge_overlap": edge_overlap(multiplex.layers[a], multiplex.layers[b]),
        }
        for a, b in multiplex.pairs
    )


def examine(
    multiplex: Multiplex,
    partitions: Mapping[str, Partition],
    layered: LayeredTeams | None = None,
    seed: int = 1,
    shuffle: bool = True,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """Compare each two layers. Without the teams in `layered`, the measures of teams stay empty."""

    def repeats(names: Iterable[str]) -> int:
        return repeats_for(max(multiplex.layers[name].nnz for name in names) // 2)

    runs = [partitions]
    runs += [
        partition_layers(multiplex, seed, run, parallel_map)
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
        checks = list(parallel_map(lambda task: _check_teams(*task), tasks))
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
    layers: LayeredTeams | Multiplex,
    seed: int = 1,
    shuffle: bool = True,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """`examine`, from the start."""
    layered, multiplex = (
        (None, layers) if isinstance(layers, Multiplex) else (layers, layers.multiplex())
    )
    partitions = partition_layers(multiplex, seed, parallel_map=parallel_map)
    return examine(multiplex, partitions, layered, seed, shuffle, parallel_map)


def examine_duplexes(
    layered: LayeredTeams,
    pairs: Iterable[tuple[str, str]],
    seed: int = 1,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """`examine` for each pair of layers alone, on its own people: Table 3 of the paper."""
    found = list(
        parallel_map(partial(examine_whole, seed=seed, shuffle=False), map(layered.only, pairs))
    )
    return PairTables(
        pairs=stacked(tables.pairs for tables in found),
        exclusive=stacked(tables.exclusive for tables in found),
        shapes=stacked(tables.shapes for tables in found),
    )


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
