"""Tables of what is measured on each pair of layers of the data, before any model is grown."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from collabplex._core.frames import Tables, stacked
from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.layers.communities import Partition
from collabplex.measures.layers.shapes import layer_shape, stretching
from collabplex.measures.layers.summary import partition_layers, summarise_layers
from collabplex.measures.multilayer.shared_teams import TeamsOfPair
from collabplex.measures.multilayer.similarity import (
    ami_chance_sd,
    compare_partitions,
    edge_overlap,
)
from collabplex.networks.graph import degrees
from collabplex.networks.multiplex import LayeredTeams, Multiplex


class PairTables(Tables):
    """The measures of the data that calibration and the check of its fit need."""

    pairs: pd.DataFrame
    """A row for each pair of layers."""
    exclusive: pd.DataFrame
    """The same without the teams on both layers, for the pairs that have such teams."""
    shapes: pd.DataFrame
    """A row for each pair, each of its two layers, and each measure of that layer's shape."""


class _TeamCheck(NamedTuple):
    """What the teams of one pair explain of its similarity."""

    shared_link_fraction: float = math.nan
    ami_exclusive: float = math.nan
    ami_shuffled: float = math.nan
    ami_shuffled_sd: float = math.nan
    exclusive: pd.DataFrame = pd.DataFrame()


def compare_layers(multiplex: Multiplex, partitions: Mapping[str, Partition]) -> pd.DataFrame:
    """Tabulate the similarity of each pair of layers, beside the two layers' own measures.

    Each row holds all that is needed to calibrate the model for that pair.
    """
    layers = summarise_layers(multiplex).set_index("layer")
    layers["largest_share"] = [partitions[name].largest_share for name in multiplex.layers]
    rows = []
    for a, b in multiplex.pairs:
        row = {"layer_a": a, "layer_b": b, "nodes": layers.at[a, "nodes"]}
        row["linked_nodes"] = int((partitions[a].linked & partitions[b].linked).sum())
        for measure in ("mean_degree", "clustering", "isolated", "active", "largest_share"):
            row[f"{measure}_a"] = layers.at[a, measure]
            row[f"{measure}_b"] = layers.at[b, measure]
        row |= compare_partitions(partitions[a], partitions[b])._asdict()
        row["edge_overlap"] = edge_overlap(multiplex.layers[a], multiplex.layers[b])
        rows.append(row)
    return pd.DataFrame(rows)


def examine(
    multiplex: Multiplex,
    partitions: Mapping[str, Partition],
    layered: LayeredTeams | None = None,
    seed: int = 1,
    shuffle: bool = True,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """Compare each pair of layers, and measure how much of their similarity could be an artefact.

    This adds to `compare_layers` the standard deviation of AMI between runs of Infomap
    (`ami_seed_sd`) and under chance (`ami_chance_sd`), and the measures of `TeamsOfPair`. Those are
    NaN without the teams in `layered`. If `shuffle` is false, the labels are not permuted, and the
    table has no `ami_shuffled`.
    """
    runs = [partitions]
    for run in range(1, _repeats(multiplex, multiplex.layers)):
        runs.append(partition_layers(multiplex, seed, run, parallel_map))
    pairs = compare_layers(multiplex, partitions)
    pairs["ami_seed_sd"] = [
        pd.Series([compare_partitions(run[a], run[b]).ami for run in runs]).std()
        for a, b in multiplex.pairs
    ]
    pairs["ami_chance_sd"] = [
        ami_chance_sd(partitions[a], partitions[b], seed) for a, b in multiplex.pairs
    ]
    checks = [_TeamCheck()] * len(pairs)
    if layered and layered.has_teams:
        tasks = (
            (TeamsOfPair.of(layered, pair), ami, _repeats(multiplex, pair) if shuffle else 0, seed)
            for pair, ami in zip(multiplex.pairs, pairs["ami"], strict=True)
        )
        checks = list(parallel_map(lambda task: _check_teams(*task), tasks))
    pairs["shared_link_fraction"] = [check.shared_link_fraction for check in checks]
    pairs["ami_exclusive"] = [check.ami_exclusive for check in checks]
    if shuffle:
        pairs["ami_shuffled"] = [check.ami_shuffled for check in checks]
        pairs["ami_shuffled_sd"] = [check.ami_shuffled_sd for check in checks]
    shape_of = {name: _shape_rows(multiplex, name, partitions[name]) for name in multiplex.layers}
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
    """Find the communities of each layer, and then `examine` the whole multiplex."""
    layered = layers if isinstance(layers, LayeredTeams) else None
    multiplex = layers.multiplex()
    partitions = partition_layers(multiplex, seed, parallel_map=parallel_map)
    return examine(multiplex, partitions, layered, seed, shuffle, parallel_map)


def examine_duplexes(
    layered: LayeredTeams,
    pairs: Iterable[tuple[str, str]],
    seed: int = 1,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """Examine each pair of layers alone, choosing its nodes anew, as the paper's Table 3 does."""
    duplexes = (layered.only(pair) for pair in pairs)
    found = list(parallel_map(partial(examine_whole, seed=seed, shuffle=False), duplexes))
    return PairTables(
        pairs=stacked(tables.pairs for tables in found),
        exclusive=stacked(tables.exclusive for tables in found),
        shapes=stacked(tables.shapes for tables in found),
    )


def _repeats(multiplex: Multiplex, names: Iterable[str]) -> int:
    """Choose how often to repeat a random step. Large layers cost more and vary less."""
    links = max(multiplex.layers[name].nnz for name in names) // 2
    if links < 500_000:
        return 5
    return 3 if links < 2_000_000 else 2


def _check_teams(teams: TeamsOfPair, ami: float, permutations: int, seed: int) -> _TeamCheck:
    """Measure AMI without the shared teams, and with the labels permuted."""
    check = _TeamCheck(teams.shared_link_fraction(), ami_exclusive=ami)
    if check.shared_link_fraction > 0:
        duplex = teams.exclusive()
        exclusive = compare_layers(duplex, partition_layers(duplex, seed))
        check = check._replace(ami_exclusive=exclusive["ami"].item(), exclusive=exclusive)
    if permutations:
        mean, deviation = teams.shuffled_ami(permutations, seed)
        check = check._replace(ami_shuffled=mean, ami_shuffled_sd=deviation)
    return check


def _shape_rows(multiplex: Multiplex, name: str, partition: Partition) -> list[dict[str, Any]]:
    """List the measures of one layer's shape. Only the fitted alpha has a real interval."""
    degree = degrees(multiplex.layers[name])
    shape = layer_shape(degree, partition)
    fits = {measure: Fit(value, low=value, high=value) for measure, value in shape.items()}
    fits["stretched_alpha"] = stretching(degree)
    return [
        {"layer": name, "measure": measure, **fit.interval_columns("data")}
        for measure, fit in fits.items()
    ]
