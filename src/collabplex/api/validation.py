"""How far the results can be trusted: the papers' claims, and the recovery of planted values."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from collabplex._core.frames import Tables, stacked
from collabplex._core.paths import WORKFLOW
from collabplex.api.arguments import public
from collabplex.api.bipartite import sweep_models
from collabplex.api.calibration import calibrate_as_paper, compare_correlations
from collabplex.api.multiplex import compare_duplexes, compare_layers, measure_layers
from collabplex.errors import CollabplexError, suggestion
from collabplex.measures.attachment_tables import measure_attachment
from collabplex.measures.structure_tables import measure_structure
from collabplex.models.bipartite import cond_mat_template
from collabplex.settings.networks import BipartiteStudy, MultiplexStudy
from collabplex.settings.published import ARXIV_PERIODS, FILM_PERIODS, SCORED_TABLES
from collabplex.settings.simulation import Simulation
from collabplex.settings.validation import validated
from collabplex.validation import scorecard
from collabplex.validation.claims.from_tables import data_quantities
from collabplex.validation.claims.published import published_numbers, read_claims
from collabplex.validation.claims.simulated import model_quantities
from collabplex.validation.recovery import recover_alpha, recover_p_star, summarise_recovery
from collabplex.validation.recovery_of_verdicts import recover_verdicts


class RecoveryTables(Tables):
    """Each trial with a planted parameter, and the errors and coverage of each estimator."""

    trials: pd.DataFrame
    summary: pd.DataFrame


@public
def score_claims(
    paper: str, networks: Mapping[str, Any] | None = None, seed: int = 1
) -> pd.DataFrame:
    """Compare one paper's numbers and checkable claims with what is obtained here.

    Claims about the models are simulated at the paper's own sizes, which takes some seconds.
    An equality is reproduced if it holds to within the printed precision plus twice the scatter of
    one run, and an inequality if it holds by more than the precision plus the scatter. The scatter
    is measured: over the realisations of a model, or from the interval of a fit to the data.

    Parameters
    ----------
    paper : {"multiplex", "bipartite"}
        Which paper.
    networks : dict, optional
        Networks that stand for the paper's own, under the names that a config's `published_as`
        takes. A multiplex needs the paper's names for its layers.
    seed : int
        The seed of everything random.

    Returns
    -------
    pandas.DataFrame
        The paper's rows of reproduction.csv: each `claim` with the `published` and the `obtained`
        value, its `scatter` and `tolerance`, and the `verdict`. That is "reproduced" or "differs";
        "borderline" if the run cannot tell; "needs data" if the network was not passed; or "not
        measured" if it was but gave no value. `basis` is "simulation" or "data" for a real test,
        and "construction" or "arithmetic" for a row that tests no model and no data.

    Examples
    --------
    >>> import collabplex as cp
    >>> claims = cp.score_claims("bipartite")
    >>> set(claims.query("network == 'cond-mat'")["verdict"])
    {'needs data'}
    """
    if paper not in SCORED_TABLES:
        raise CollabplexError(f"{paper!r} is no paper. {suggestion(str(paper), SCORED_TABLES)}")
    claims = read_claims([WORKFLOW / f"data/published/{paper}.csv"])
    measure = _multiplex_tables if paper == "multiplex" else _bipartite_tables
    quantities = []
    for name, network in (networks or {}).items():
        tables = measure(name, network, seed)
        scored = {key: table.assign(network=name) for key, table in tables.items()}
        quantities.append(data_quantities(paper, scored, {name: name.lower()}))
    quantities.append(model_quantities(paper, published_numbers(claims), seed))
    return scorecard.score_claims(claims, *quantities)


@public
def recover_parameters(
    seed: int = 1,
    *,
    nodes: Any = None,
    m: Any = None,
    p: Any = None,
    alpha: Any = None,
    trials: int | None = None,
    paper_nodes: int | None = None,
) -> RecoveryTables:
    """Plant p, p*, alpha and groups in networks, and see how well the estimators recover them.

    With the defaults, which are those of a config's `simulation.recovery`, this takes minutes.

    Parameters
    ----------
    seed : int
        The seed of everything random.
    nodes : list of int, optional
        The sizes to try: nodes of a duplex, and ties of a bipartite network.
    m, p : list, optional
        The duplexes' links per new node, and their probabilities of closure. p* is drawn at random.
    alpha : list of float, optional
        The exponents of attachment.
    trials : int, optional
        Duplexes for each combination up to 1,000 nodes, and fewer in proportion above.
    paper_nodes : int, default 20,000
        The size at which the paper's protocol simulates, and the most that ours does.

    Returns
    -------
    RecoveryTables
        The `trials`, each with its `planted` value and its `estimate`; and a `summary` of each
        estimator's `mean_error` and of the `coverage` of its 95% intervals. For `false_agree`, the
        error is the share of unrelated layers that get the verdict "agree"; for `true_agree`, the
        share of layers with the same groups that do not.

    Examples
    --------
    >>> import collabplex as cp
    >>> found = cp.recover_parameters(nodes=300, m=2, p=0.8, alpha=1, trials=1, paper_nodes=300)
    >>> sorted(set(found.trials["estimator"]))
    ['alpha', 'false_agree', 'p', 'p_star', 'p_star_paper', 'true_agree']
    """
    grid = {"nodes": nodes, "m": m, "p": p, "alpha": alpha, "trials": trials}
    simulation = validated(Simulation, {"nodes": paper_nodes, "recovery": grid})
    settings = simulation.recovery
    found = [recover_p_star(m, p, simulation, seed) for m, p in settings.cells]
    table = stacked([*found, recover_alpha(settings, seed), recover_verdicts(settings, seed)])
    return RecoveryTables(table, summarise_recovery(table))


def _multiplex_tables(name: str, layers: Any, seed: int) -> dict[str, pd.DataFrame]:
    measured = measure_layers(layers)
    validated(MultiplexStudy, {"dataset": "", "published_as": name, "layers": measured["layer"]})
    calibrated = calibrate_as_paper(layers, seed=seed)
    curves = [calibrated.curves]
    # The paper calibrates duplexes for this network only.
    if name.lower() == "aps":
        curves.append(calibrate_as_paper(layers, "generic", seed).curves)
    both_ways = [*layers.pairs, *((b, a) for a, b in layers.pairs)]
    return {
        "layers": measured,
        "similarity": compare_layers(layers, seed),
        "duplexes": compare_duplexes(layers, seed),
        "calibration": calibrated.calibration,
        "calibration_curves": stacked(curves),
        **compare_correlations(layers, calibrated.calibration, both_ways, seed),
    }


def _bipartite_tables(name: str, network: Any, seed: int) -> dict[str, pd.DataFrame]:
    validated(BipartiteStudy, {"dataset": "", "published_as": name})
    periods = FILM_PERIODS if name.lower() == "imdb" else ARXIV_PERIODS
    tables = {**measure_structure(network, seed=seed), **measure_attachment(network, periods)}
    # The paper sets its models beside this network only.
    if name.lower() == "cond-mat":
        paper = cond_mat_template()
        tables |= sweep_models(network, seed, ties=paper.ties, p_new=paper.p_new)
    return tables
