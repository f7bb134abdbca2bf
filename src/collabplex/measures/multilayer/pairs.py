"""Tables of what is measured on each pair of layers of the data, before any model is grown."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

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
from collabplex.settings.simulation import TOO_DENSE


class PairTables(Tables):
    """The measures of the data that calibration and the check of its fit need."""

    pairs: pd.DataFrame
    """A row for each pair of layers."""
    exclusive: pd.DataFrame
    """The same without the teams on both layers, for the pairs that have such teams."""
    shapes: pd.DataFrame
    """A row for each pair, each of its two layers, and each measure of that layer's shape."""


def compare_layers(multiplex: Multiplex, partitions: Mapping[str, Partition]) -> pd.DataFrame:
    """Tabulate the similarity of each pair of layers, beside the two layers' own measures.

    Each row holds all that is needed to calibrate the model for that pair.
    """
    layers = summarise_layers(multiplex).set_index("layer")
    layers["largest_share"] = [partitions[name].largest_share for name in multiplex.layers]
    layers["linked"] = layers["nodes"] - layers["isolated"]
    for mean in ("mean_degree", "clustering"):
        layers[f"{mean}_linked"] = layers[mean] * (layers["nodes"] / layers["linked"])
    rows = []
    for a, b in multiplex.pairs:
        row = {"layer_a": a, "layer_b": b, "nodes": layers.at[a, "nodes"]}
        row["linked_nodes"] = int((partitions[a].linked & partitions[b].linked).sum())
        for measure in layers.columns.drop(["nodes", "edges"]):
            row[f"{measure}_a"] = layers.at[a, measure]
            row[f"{measure}_b"] = layers.at[b, measure]
        row |= compare_partitions(partitions[a], partitions[b])._asdict()
        row["edge_overlap"] = edge_overlap(multiplex.layers[a], multiplex.layers[b])
        rows.append(row)
    return pd.DataFrame(rows)


def measure_pairs(
    multiplex: Multiplex,
    partitions: Mapping[str, Partition],
    layered: LayeredTeams | None = None,
    seed: int = 1,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """Compare each pair of layers, with and without the teams that are on both.

    What needs teams is NaN without those in `layered`.
    """
    pairs = compare_layers(multiplex, partitions).assign(
        ami_seed_sd=_seed_scatter(multiplex, partitions, seed, parallel_map),
        ami_chance_sd=[
            ami_chance_sd(partitions[a], partitions[b], seed) for a, b in multiplex.pairs
        ],
    )
    apart = [(math.nan, pd.DataFrame())] * len(pairs)
    if layered and layered.has_teams:
        teams = (TeamsOfPair.of(layered, pair) for pair in multiplex.pairs)
        apart = list(parallel_map(partial(_without_shared_teams, seed=seed), teams))
    pairs["shared_link_fraction"] = [fraction for fraction, _ in apart]
    pairs["ami_exclusive"] = [
        ami if fraction == 0 else exclusive["ami"].item() if fraction > 0 else math.nan
        for ami, (fraction, exclusive) in zip(pairs["ami"], apart, strict=True)
    ]
    shape_of = {name: _shape_rows(multiplex, name, partitions[name]) for name in multiplex.layers}
    shapes = pd.DataFrame(
        {"layer_a": a, "layer_b": b, **row}
        for a, b in multiplex.pairs
        for row in shape_of[a] + shape_of[b]
    )
    return PairTables(pairs, stacked(exclusive for _, exclusive in apart), shapes)


def measure_multiplex(
    layers: LayeredTeams | Multiplex,
    seed: int = 1,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """Find the communities of each layer, and then `measure_pairs` on the whole multiplex."""
    layered = layers if isinstance(layers, LayeredTeams) else None
    multiplex = layers.multiplex()
    partitions = partition_layers(multiplex, seed, parallel_map=parallel_map)
    return measure_pairs(multiplex, partitions, layered, seed, parallel_map)


def measure_duplexes(
    layered: LayeredTeams,
    pairs: Iterable[tuple[str, str]],
    seed: int = 1,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    """Measure each pair of layers alone, choosing its nodes anew, as the paper's Table 3 does."""
    duplexes = (layered.only(pair) for pair in pairs)
    found = list(parallel_map(partial(measure_multiplex, seed=seed), duplexes))
    return PairTables(
        pairs=stacked(tables.pairs for tables in found),
        exclusive=stacked(tables.exclusive for tables in found),
        shapes=stacked(tables.shapes for tables in found),
    )


def _seed_scatter(
    multiplex: Multiplex,
    partitions: Mapping[str, Partition],
    seed: int,
    parallel_map: ParallelMap = map_in_process,
) -> list[float]:
    """Give the standard deviation of each pair's AMI between runs of Infomap."""
    links = multiplex.size()["links"]
    # Large layers cost more and vary less.
    repeats = 5 if links < 500_000 else 3 if links < 2_000_000 else 2
    others = (partition_layers(multiplex, seed, run, parallel_map) for run in range(1, repeats))
    runs = [partitions, *others]
    return [
        pd.Series([compare_partitions(run[a], run[b]).ami for run in runs]).std()
        for a, b in multiplex.pairs
    ]


def _without_shared_teams(teams: TeamsOfPair, seed: int) -> tuple[float, pd.DataFrame]:
    """Give the share of links that shared teams make; if any, also the pair's row without them."""
    fraction = teams.shared_link_fraction()
    if not fraction > 0:
        return fraction, pd.DataFrame()
    duplex = teams.duplex(exclusive=True)
    partitions = partition_layers(duplex, seed)
    row = compare_layers(duplex, partitions)
    # This row's scatter serves only the interval of p*, and layers that are too dense get no p*.
    if (row[["mean_degree_linked_a", "mean_degree_linked_b"]] >= TOO_DENSE).any(axis=None):
        return fraction, row.assign(ami_seed_sd=math.nan)
    return fraction, row.assign(ami_seed_sd=_seed_scatter(duplex, partitions, seed))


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
