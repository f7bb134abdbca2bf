"""Fitting the duplex growth model to a multiplex, and comparing the two."""

from typing import Any

import pandas as pd

from collabplex._core.costs import calibration_seconds
from collabplex._core.frames import rows_of, stacked
from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.api.arguments import public, workers
from collabplex.api.multiplex import seconds_to_compare
from collabplex.calibration import correlations
from collabplex.calibration import multiplex as fitting
from collabplex.errors import CollabplexError, suggestion
from collabplex.measures.multilayer.pairs import PairTables, measure_duplexes, measure_multiplex
from collabplex.networks.multiplex import LayeredTeams, Multiplex
from collabplex.settings.networks import Pairs
from collabplex.settings.simulation import Simulation
from collabplex.settings.validation import validated
from collabplex.validation import model_fit

SCENARIOS = ("simple", "generic")


@public
def calibrate(
    layers: LayeredTeams | Multiplex,
    scenario: str = "simple",
    seed: int = 1,
    paper: bool | None = None,
    threads: int | None = None,
    *,
    nodes: int | None = None,
    realisations: int | None = None,
    interval_realisations: int | None = None,
) -> pd.DataFrame:
    """Estimate the growth model's p and p* for each two layers.

    In the model, a new node makes m links on each layer. The first goes to a random node, which is
    the same on both layers with probability p*. Each further one goes to a neighbour of that node
    with probability p. Each layer's m and p are set so that the model has the mean degree and the
    clustering of its linked nodes, and then p* so that the model has the pair's AMI, on simulations
    of the data's own size. `compare_layers` tells whether that AMI is beyond chance at all.

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.
    scenario : {"simple", "generic"}
        The simple scenario is on the whole multiplex, and the generic one on each pair of layers
        alone. Only the paper's protocol holds m at 2 in the simple one.
    seed : int
        The seed of everything random.
    paper : bool, optional
        Whether to add the columns of the paper's own protocol, which takes longer. By default it
        is added only if `realisations` is given.
    threads : int, optional
        The most cores to use. By default all, if the work is large enough to gain by them.
    nodes : int, default 20,000
        The most nodes to simulate, and the size of the paper's simulations.
    realisations : int, default 3
        Duplexes grown for each point of the paper's protocol.
    interval_realisations : int, default 10
        Duplexes grown for each point of the curve that gives p* and its interval.

    Returns
    -------
    pandas.DataFrame
        The rows of calibration.csv, one for each pair: `p_a`, `p_b` and `p_star` with their 95%
        intervals, and a `status` and a `note`. An estimate that the model cannot give is NaN. With
        the status "shared_teams", read `p_star_exclusive`, which leaves those teams out.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

    Examples
    --------
    >>> import collabplex as cp
    >>> found = cp.calibrate(cp.grow_duplex(2000, p=0.8, p_star=0.6, seed=2)).iloc[0]
    >>> bool(abs(found["p_a"] - 0.8) < 0.05), bool(abs(found["p_star"] - 0.6) < 0.1)
    (True, True)
    """
    if paper is None:
        paper = realisations is not None
    elif not paper and realisations is not None:
        raise CollabplexError(
            "`realisations` counts only in the paper's protocol. Pass paper=True, or set "
            "`interval_realisations`."
        )
    sizes = {"realisations": realisations, "interval_realisations": interval_realisations}
    simulation = validated(Simulation, {"nodes": nodes, **sizes})
    return _calibrate(layers, scenario, simulation, seed, paper, threads).calibration


@public
def calibrate_as_paper(
    layers: LayeredTeams | Multiplex,
    scenario: str = "simple",
    seed: int = 1,
    threads: int | None = None,
    *,
    nodes: int | None = None,
    realisations: int | None = None,
) -> fitting.CalibrationTables:
    """Calibrate by the paper's own protocol too, and keep the curves that its figures show.

    The paper matches NMI on simulations of a fixed size. NMI depends on the size, so its
    `p_star_paper` is biased, and is only for comparison with the paper.

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.
    scenario : {"simple", "generic"}
        The simple scenario is on the whole multiplex, and the generic one on each pair of layers
        alone. Only the paper's protocol holds m at 2 in the simple one.
    seed : int
        The seed of everything random.
    threads : int, optional
        The most cores to use. By default all, if the work is large enough to gain by them.
    nodes : int, default 20,000
        The size of the simulations.
    realisations : int, default 3
        Duplexes grown for each point. The paper has 30.

    Returns
    -------
    CalibrationTables
        The `calibration`, as from ``calibrate(paper=True)``, and the `curves` of NMI against p*.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Figs. 3 and 6.

    Examples
    --------
    >>> import collabplex as cp
    >>> duplex = cp.grow_duplex(300, p=0.8, p_star=0.6, seed=2)
    >>> cp.calibrate_as_paper(duplex, nodes=300)
    <CalibrationTables, with rows in calibration: 1, curves: 21>
    """
    simulation = validated(Simulation, {"nodes": nodes, "realisations": realisations})
    return _calibrate(layers, scenario, simulation, seed, True, threads)


@public
def check_fit(
    layers: LayeredTeams | Multiplex,
    calibration: pd.DataFrame,
    seed: int = 1,
    *,
    nodes: int | None = None,
) -> pd.DataFrame:
    """Check the calibrated model against the data, on what its calibration did not use.

    These are the overlap of links, the spread and shape of the degrees, and the number and
    sizes of the communities. The model misses a measure if the data lie outside its 95% prediction
    interval and are off by over 10%. Where it misses, p and p* describe the layers but do not show
    how they grew.

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.
    calibration : pandas.DataFrame
        What `calibrate` returned for these layers.
    seed : int
        The seed of everything random.
    nodes : int, default 20,000
        The most nodes to simulate.

    Returns
    -------
    pandas.DataFrame
        The rows of model_fit.csv: for each pair that has a p*, each `measure` with its values in
        `data` and `model` and the `verdict`, "fits" or "misses".

    Examples
    --------
    >>> import collabplex as cp
    >>> layers = cp.select_layers(cp.example_teams(), ["aistats", "icml"])
    >>> fit = cp.check_fit(layers, cp.calibrate(layers)).set_index("measure")
    >>> fit.at["edge_overlap", "verdict"]
    'misses'
    """
    _check_calibration(layers, calibration)
    most_nodes = validated(Simulation, {"nodes": nodes}).nodes
    return stacked(
        model_fit.check_fit(_measure(layers, str(scenario), seed), rows, most_nodes, seed)
        for scenario, rows in calibration.groupby("scenario", sort=False)
    )


@public
def compare_correlations(
    layers: LayeredTeams | Multiplex,
    calibration: pd.DataFrame,
    pairs: Any = None,
    seed: int = 1,
    *,
    nodes: int | None = None,
    realisations: int | None = None,
) -> correlations.CorrelationTables:
    """Measure degree correlations within and between layers, in the data and the calibrated model.

    The model is the paper's simple scenario, with m = 2 whatever the data's density.
    Against the degree on layer a, and each divided by its value in the configuration model::

        intra               the mean degree on a of the neighbours on a
        inter               the degree on b
        mixed               the mean degree on b of the neighbours on b
        mixed_alternative   the mean degree on b of the neighbours on a

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.
    calibration : pandas.DataFrame
        What `calibrate` returned for these layers in the simple scenario.
    pairs : list of (str, str), optional
        The layers a and b of each pair. By default the most and the least alike pair.
    seed : int
        The seed of everything random.
    nodes : int, default 20,000
        The size of the simulations.
    realisations : int, default 3
        Duplexes grown for each pair.

    Returns
    -------
    CorrelationTables
        The binned `curves`, and their log-log slopes as `exponents`.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Fig. 5.

    Examples
    --------
    >>> import collabplex as cp
    >>> layers = cp.select_layers(cp.example_teams(), ["aistats", "colt"])
    >>> compared = cp.compare_correlations(layers, cp.calibrate(layers), nodes=1000)
    >>> compared.exponents["measure"].tolist()
    ['intra', 'inter', 'mixed', 'mixed_alternative']
    """
    _check_calibration(layers, calibration)
    simple = rows_of(calibration, scenario="simple")
    if simple.empty:
        raise CollabplexError("`calibration` must be that of the simple scenario.")
    simulation = validated(Simulation, {"nodes": nodes, "realisations": realisations})
    chosen = None if pairs is None else validated(Pairs, pairs, name="pairs")
    return correlations.compare_correlations(layers.multiplex(), simple, chosen, simulation, seed)


def _calibrate(
    layers: LayeredTeams | Multiplex,
    scenario: str,
    simulation: Simulation,
    seed: int,
    paper: bool,
    threads: int | None,
) -> fitting.CalibrationTables:
    if scenario not in SCENARIOS:
        raise CollabplexError(f"{scenario!r} is no scenario. {suggestion(scenario, SCENARIOS)}")
    nodes = min(layers.size()["nodes"], simulation.nodes)
    seconds = calibration_seconds(len(layers.pairs), nodes, simulation.interval_realisations)
    with workers(threads, seconds + seconds_to_compare(layers) / 2) as parallel_map:
        measured = _measure(layers, scenario, seed, parallel_map)
        return fitting.calibrate(measured, scenario, simulation, seed, paper, parallel_map)


def _measure(
    layers: LayeredTeams | Multiplex,
    scenario: str,
    seed: int,
    parallel_map: ParallelMap = map_in_process,
) -> PairTables:
    if scenario == "generic" and isinstance(layers, LayeredTeams):
        return measure_duplexes(layers, layers.pairs, seed, parallel_map)
    return measure_multiplex(layers, seed, parallel_map)


def _check_calibration(layers: LayeredTeams | Multiplex, calibration: pd.DataFrame) -> None:
    is_calibration = isinstance(calibration, pd.DataFrame) and "clustering_linked_a" in calibration
    if not is_calibration or not set(
        zip(calibration["layer_a"], calibration["layer_b"], strict=True)
    ) <= set(layers.pairs):
        raise CollabplexError("`calibration` must be what `calibrate` returned for these layers.")
