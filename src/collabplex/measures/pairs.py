"""Everything that is measured on a multiplex's pairs of layers, before any model is grown."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from collabplex.measures.artefacts import TeamsOfPair, chance_scatter, other_runs, repeats_for
from collabplex.measures.communities import Partition
from collabplex.measures.layers import compare_layers, partition_layers
from collabplex.measures.shapes import layer_shape, stretching
from collabplex.measures.similarity import compare_partitions
from collabplex.networks.graph import degrees
from collabplex.networks.multiplex import LayeredTeams, Multiplex
from collabplex.tables import stacked


class PairTables(NamedTuple):
    """What calibration and the check of its fit take from the data."""

    pairs: pd.DataFrame
    exclusive: pd.DataFrame
    """The same without the teams on both layers, for the pairs that have such teams."""
    shapes: pd.DataFrame


def examine(
    multiplex: Multiplex,
    partitions: Mapping[str, Partition],
    layered: LayeredTeams | None = None,
    seed: int = 1,
    shuffle: bool = True,
) -> PairTables:
    """Compare each two layers. Without the teams in `layered`, the measures of teams stay empty."""
    runs = [partitions, *other_runs(multiplex.layers, seed)]
    doubts, exclusive, shapes = [], [], []
    shape_of = {name: _shape(multiplex, name, partitions[name]) for name in multiplex.layers}
    for a, b in multiplex.pairs:
        doubt = {
            "ami_seed_sd": pd.Series(
                [compare_partitions(run[a], run[b]).ami for run in runs]
            ).std(),
            "ami_chance_sd": chance_scatter(partitions[a], partitions[b], seed),
            "shared_link_fraction": math.nan,
            "ami_exclusive": math.nan,
            **dict.fromkeys(["ami_shuffled", "ami_shuffled_sd"] if shuffle else [], math.nan),
        }
        if layered and layered.has_teams:
            teams = TeamsOfPair.of(layered, (a, b))
            doubt["shared_link_fraction"] = teams.shared_link_fraction()
            doubt["ami_exclusive"] = compare_partitions(partitions[a], partitions[b]).ami
            if doubt["shared_link_fraction"] > 0:
                apart = teams.exclusive()
                exclusive.append(compare_layers(apart, partition_layers(apart, seed)))
                doubt["ami_exclusive"] = exclusive[-1]["ami"].item()
            if shuffle:
                deals = repeats_for(max(multiplex.layers[name].nnz for name in (a, b)) // 2)
                doubt["ami_shuffled"], doubt["ami_shuffled_sd"] = teams.shuffled_ami(deals, seed)
        doubts.append(doubt)
        shapes += [{"layer_a": a, "layer_b": b, **row} for name in (a, b) for row in shape_of[name]]
    pairs = pd.concat([compare_layers(multiplex, partitions), pd.DataFrame(doubts)], axis=1)
    return PairTables(pairs, stacked(exclusive), pd.DataFrame(shapes))


def examine_whole(
    layers: LayeredTeams | Multiplex, seed: int = 1, shuffle: bool = True
) -> PairTables:
    """`examine`, from the start."""
    layered, multiplex = (
        (None, layers) if isinstance(layers, Multiplex) else (layers, layers.multiplex())
    )
    return examine(multiplex, partition_layers(multiplex, seed), layered, seed, shuffle)


def examine_duplexes(
    layered: LayeredTeams, pairs: Iterable[tuple[str, str]], seed: int = 1
) -> PairTables:
    """`examine` for each pair of layers alone, on its own people: Table 3 of the paper."""
    found = [examine_whole(layered.only(pair), seed, shuffle=False) for pair in pairs]
    return PairTables(*(stacked(tables[part] for tables in found) for part in range(3)))


def _shape(multiplex: Multiplex, name: str, partition: Partition) -> list[dict[str, Any]]:
    degree = degrees(multiplex.layers[name])
    alpha = stretching(degree)
    values = {key: (value,) * 3 for key, value in layer_shape(degree, partition).items()}
    return [
        {"layer": name, "measure": measure, "data": value, "data_low": low, "data_high": high}
        for measure, (value, low, high) in {**values, "stretched_alpha": alpha[:3]}.items()
    ]
