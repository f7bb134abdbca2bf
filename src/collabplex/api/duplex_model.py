"""The duplex growth model by itself, without data."""

from typing import Any

import pandas as pd

from collabplex._core.frames import Tables
from collabplex.api.arguments import public
from collabplex.calibration.example import ExampleTables, example_duplexes
from collabplex.calibration.sweeps import SWEEP_MARKS, average_cells, clustering_curves, sweep_cells
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.fields import as_list
from collabplex.settings.simulation import Simulation
from collabplex.settings.validation import validated


class GridTables(Tables):
    """The model's scores over p and p*."""

    model_grid: pd.DataFrame


class MapTables(Tables):
    """The model's scores, and its clustering on a finer grid, over m and p."""

    model_map: pd.DataFrame
    model_clustering: pd.DataFrame


@public
def grow_duplex(
    nodes: int,
    p: float | tuple[float, float],
    p_star: float,
    m: int | tuple[int, int] = 2,
    seed: int = 1,
) -> Multiplex:
    """Grow two layers by triadic closure.

    Each new node makes m links on each layer. The first goes to a random node, which is the same
    on both layers with probability p*. Each further one goes to a neighbour of that node with
    probability p, and otherwise to a random node.

    Parameters
    ----------
    nodes : int
        The number of nodes.
    p : float or pair of floats
        The probability of closing a triangle: one for both layers, or one for each.
    p_star : float
        The probability that a node starts from the same node on both layers.
    m : int or pair of ints
        The links that a new node makes on each layer.
    seed : int
        The seed of everything random.

    Returns
    -------
    Multiplex
        The layers "a" and "b", with the nodes numbered in the order of their arrival.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

    Examples
    --------
    >>> import collabplex as cp
    >>> cp.grow_duplex(100, p=0.8, p_star=0.5, m=(2, 3))
    <Multiplex of 100 people, with links on a: 198, b: 294>
    """
    model = DuplexModel(nodes, _for_each_layer("m", m, int), _for_each_layer("p", p, float))
    return Multiplex.of_graphs(dict(zip("ab", model.grow(p_star, seed), strict=True)))


@public
def grow_examples(seed: int = 1) -> ExampleTables:
    """Grow and lay out two duplexes of 50 nodes, with p = 0.9 and with p* = 0.9 and 0.1.

    Parameters
    ----------
    seed : int
        The seed of everything random.

    Returns
    -------
    ExampleTables
        The `nodes`, with their places and communities, and the `links`.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Fig. 4.

    Examples
    --------
    >>> import collabplex as cp
    >>> cp.grow_examples()
    <ExampleTables, with rows in nodes: 200, links: 388>
    """
    return example_duplexes(seed)


@public
def sweep_p_and_p_star(nodes: int = 20_000, realisations: int = 3, seed: int = 1) -> GridTables:
    """Measure the model's clustering, NMI and AMI at m = 2, for p and p* of 0, 0.1, ..., 1.

    Parameters
    ----------
    nodes : int
        The size of each duplex.
    realisations : int
        Duplexes grown for each point. The paper has 30.
    seed : int
        The seed of everything random.

    Returns
    -------
    GridTables
        `model_grid` has the rows of model_grid.csv: the mean scores at each point.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Fig. 3.

    Examples
    --------
    >>> import collabplex as cp
    >>> grid = cp.sweep_p_and_p_star(nodes=300, realisations=1).model_grid
    >>> ami = grid.groupby("p_star")["ami"].mean()
    >>> bool(ami[0] < ami[0.5] < ami[1])
    True
    """
    simulation = validated(Simulation, {"nodes": nodes, "realisations": realisations})
    return GridTables(_sweep("model_grid", simulation, seed))


@public
def sweep_p_and_m(
    nodes: int = 20_000,
    m: Any = (2, 4, 6, 8, 10),
    p_step: float = 0.2,
    realisations: int = 1,
    seed: int = 1,
) -> MapTables:
    """Measure the model's clustering, NMI and AMI over m and p, for p* of 0.05, 0.5 and 0.95.

    Parameters
    ----------
    nodes : int
        The size of each duplex.
    m : list of int
        The links per new node.
    p_step : float
        The step of p from 0 to 1.
    realisations : int
        Duplexes grown for each point.
    seed : int
        The seed of everything random.

    Returns
    -------
    MapTables
        `model_map` has the mean scores at each point. `model_clustering` has the curves from which
        calibration reads p, for every m from 2 to 10.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Fig. 6.

    Examples
    --------
    >>> import collabplex as cp
    >>> cp.sweep_p_and_m(nodes=300, m=[2, 3], p_step=0.5)
    <MapTables, with rows in model_map: 18, model_clustering: 189>
    """
    grid = {"m": m, "p_step": p_step, "realisations": realisations}
    simulation = validated(Simulation, {"nodes": nodes, "map": grid})
    clustering = clustering_curves(simulation.nodes, seed)
    return MapTables(_sweep("model_map", simulation, seed), clustering)


def _sweep(name: str, simulation: Simulation, seed: int) -> pd.DataFrame:
    cells = simulation.cells(name)
    return average_cells(sweep_cells(cells, simulation.nodes, SWEEP_MARKS[name], seed))


def _for_each_layer(name: str, value: Any, kind: Any) -> Any:
    values = as_list(value)
    return validated(tuple[kind, kind], values * 2 if len(values) == 1 else values, name=name)
