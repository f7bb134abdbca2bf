"""The short way from a notebook to the results. docs/library.md has examples."""

from collections import Counter
from collections.abc import Hashable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa

from collabplex._core.costs import calibration_seconds, comparison_seconds, workers_for
from collabplex._core.parallel import ParallelMap, cores_to_use, process_pool
from collabplex.errors import CollabplexError, suggestion
from collabplex.networks.bipartite import Bipartite
from collabplex.networks.graph import from_links
from collabplex.networks.multiplex import LayeredTeams, Multiplex
from collabplex.readers.cells import choose_cells
from collabplex.readers.dataset import identify_people
from collabplex.readers.formats import AnyDataset
from collabplex.readers.formats.table import TableDataset
from collabplex.readers.formats.table.teams import records_from_cells, wanted_headers
from collabplex.records import Records
from collabplex.settings.networks import BipartiteStudy, MultiplexStudy
from collabplex.settings.simulation import Simulation
from collabplex.teams import Teams
from collabplex.workflow.config import validated

if TYPE_CHECKING:
    import networkx as nx

Layers = LayeredTeams | Multiplex


def read_teams(
    source: pd.DataFrame | str | Path, threads: int | None = None, **settings: Any
) -> Teams:
    """Teams from a table in memory or from a path, with the settings of a config's data set."""
    if not isinstance(source, pd.DataFrame):
        dataset = validated(AnyDataset, {"path": source, **settings})
        records = dataset.read(cores_to_use(threads))
    else:
        dataset = validated(TableDataset, {"path": ".", **settings})
        records = _records_of(source, dataset)
    return identify_people(records, dataset.names, dataset.aliases, dataset.roster)


def _records_of(table: pd.DataFrame, dataset: TableDataset) -> Records:
    def as_arrow(column: pd.Series) -> pa.Array:
        try:
            return pa.array(column, from_pandas=True)
        except pa.ArrowException:
            return pa.array(column.astype("str"), from_pandas=True)

    if any(table.index.names):
        table = table.reset_index(allow_duplicates=True)
    arrow = pa.table(
        [as_arrow(column) for _, column in table.items()], list(map(str, table.columns))
    )
    cells = choose_cells(arrow, partial(wanted_headers, dataset.columns), "The table")
    return records_from_cells(cells, dataset, Counter(), "The table")


def select_layers(teams: Teams, **settings: Any) -> LayeredTeams:
    """Teams sorted into layers, with the settings of a config's multiplex."""
    return LayeredTeams.select(teams, validated(MultiplexStudy, {"dataset": "", **settings}))


def from_networkx(graphs: "Mapping[str, nx.Graph[Any]]", active: str = "all") -> Multiplex:
    """Layers on the nodes of `all` the graphs, or of `any`. Weights and directions are ignored."""
    if active not in ("all", "any") or len(graphs) < 2:
        raise CollabplexError("It takes two or more graphs, and `active` is `all` or `any`.")
    node_sets: list[set[Hashable]] = [set(graph) for graph in graphs.values()]
    kept = set.intersection(*node_sets) if active == "all" else set.union(*node_sets)
    if not kept:
        raise CollabplexError('No node is in all the graphs. Pass active="any".')
    number = {node: index for index, node in enumerate(sorted(kept, key=repr))}
    layers = {}
    for name, graph in graphs.items():
        ends = np.fromiter(
            (number.get(n, -1) for link in graph.edges() for n in link), np.int32
        ).reshape(-1, 2)
        layers[name] = from_links(len(number), *ends[(ends >= 0).all(axis=1)].T)
    return Multiplex(
        layers, {name: len(kept & nodes) for name, nodes in zip(graphs, node_sets, strict=True)}
    )


def measure_layers(layers: Layers) -> pd.DataFrame:
    """Each layer's size, mean degree and clustering."""
    from collabplex.measures.layers.summary import summarise_layers, summarise_selection

    return (
        summarise_layers(layers) if isinstance(layers, Multiplex) else summarise_selection(layers)
    )


def compare_layers(layers: Layers, seed: int = 1, threads: int | None = None) -> pd.DataFrame:
    """How alike each two layers are: the columns of similarity.csv."""
    from collabplex.measures.multilayer.pairs import examine_whole

    with _workers(threads, comparison_seconds(*_size(layers)[:2])) as parallel_map:
        return examine_whole(layers, seed, parallel_map=parallel_map).pairs


def calibrate(
    layers: Layers,
    scenario: str = "simple",
    seed: int = 1,
    paper: bool = False,
    threads: int | None = None,
    **simulation: Any,
) -> pd.DataFrame:
    """The growth model's parameters for each two layers: the columns of calibration.csv.

    `paper` adds the paper's own protocol, which takes longer. Further arguments are those of a
    config's `simulation`.
    """
    from collabplex.calibration.multiplex import calibrate as calibrate_tables
    from collabplex.measures.multilayer.pairs import examine_duplexes, examine_whole

    if scenario not in ("simple", "generic"):
        raise CollabplexError(
            f"{scenario!r} is no scenario. {suggestion(scenario, ['simple', 'generic'])}"
        )
    settings = validated(Simulation, simulation)
    count, links, nodes = _size(layers)
    seconds = comparison_seconds(count, links) / 2 + calibration_seconds(
        len(layers.pairs), min(nodes, settings.nodes), settings.interval_realisations
    )
    with _workers(threads, seconds) as parallel_map:
        if scenario == "generic" and isinstance(layers, LayeredTeams):
            tables = examine_duplexes(layers, layers.pairs, seed, parallel_map)
        else:
            tables = examine_whole(layers, seed, False, parallel_map)
        return calibrate_tables(tables, scenario, settings, seed, paper, parallel_map).calibration


def _size(layers: Layers) -> tuple[int, int, int]:
    """The layers, the most links on one, and the nodes."""
    if isinstance(layers, LayeredTeams):
        return len(layers.names), layers.most_links(), len(layers.people())
    graphs = list(layers.layers.values())
    return len(graphs), max(graph.nnz for graph in graphs) // 2, graphs[0].shape[0]


def _workers(threads: int | None, seconds: float) -> AbstractContextManager[ParallelMap]:
    return process_pool(min(cores_to_use(threads), workers_for(seconds)))


def select_ties(teams: Teams, seed: int = 1, **settings: Any) -> Bipartite:
    """A bipartite network, with the selection of a config's `bipartite` entry."""
    return Bipartite.select(teams, validated(BipartiteStudy, {"dataset": "", **settings}), seed)
