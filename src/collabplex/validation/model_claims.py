"""Simulations that test the papers' claims about their models, at the papers' own sizes.

They do not reuse a study's simulations, whose sizes a config may change. Each quantity has the name
by which a claim in data/published refers to it.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from collabplex._core.incidence import column_counts
from collabplex._core.seeds import random_stream
from collabplex.calibration.bipartite import Mimicry
from collabplex.calibration.duplex import links_per_node, match_clustering
from collabplex.calibration.sweeps import (
    SWEEP_MARKS,
    Marks,
    clustering_curve,
    even_marks,
    sweep_p_star,
)
from collabplex.measures.fitting.likelihood import Sample, fit_power_tail
from collabplex.measures.fitting.lines import fit_line
from collabplex.measures.layers.shapes import stretching
from collabplex.measures.multilayer.correlations import correlation_curves
from collabplex.models import bipartite as models
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import degrees
from collabplex.validation.scorecard import MODEL, QUANTITY_COLUMNS

NODES = 20_000
APS_NODES = 1238
PUBLISHED_P = {"aps": 0.40, "imdb": 0.85}

Quantities = dict[str, float]


def multiplex_quantities(published: Mapping[tuple[str, str], float], seed: int) -> Quantities:
    """Simulate the quantities that the multiplex paper's claims about its model refer to.

    `published` holds the numbers that the paper reports about its data, by network and quantity.
    """
    found = _clustering(published, seed) | _similarity(seed)
    for p in PUBLISHED_P.values():
        model = DuplexModel(NODES, (2, 2), (p, p))
        curves = [
            correlation_curves(model.grow(step / 5, seed, r) for r in range(3)) for step in range(6)
        ]
        for measure in ("inter", "mixed"):
            exponents = [fit_line(curve[measure]).fit.value for curve in curves]
            found[f"{measure}/p={p}/lowest"] = np.min(exponents)
            found[f"{measure}/p={p}/highest"] = np.max(exponents)
    degree = degrees(DuplexModel(NODES, (2, 2), (0.85, 0.85)).grow_layer(0, 0, seed))
    return found | {
        "mean_degree/m=2": float(degree.mean()),
        "stretched_alpha": stretching(degree).value,
    }


def _clustering(published: Mapping[tuple[str, str], float], seed: int) -> Quantities:
    """Simulate clustering against p, and calibrate m and p on the published measures.

    The "headroom" is the least by which the model's highest clustering exceeds a published one.
    """

    def numbers(network: str, table: str, ending: str) -> dict[str, float]:
        return {
            quantity: value
            for (source, quantity), value in published.items()
            if source == network
            and quantity.startswith(table)
            and ending in quantity
            and " - " not in quantity
        }

    curve = clustering_curve(2, NODES, seed).set_index("p")["clustering"]
    small_curve = clustering_curve(2, APS_NODES, seed).set_index("p")["clustering"]
    found = {
        "clustering/linearity": float(np.corrcoef(curve.index, curve)[0, 1]),
        "clustering/smallest_rise": float(curve.diff().min()),
        "clustering/p=0.4": float(curve[0.4]),
        "clustering/p=0.4/small": float(small_curve[0.4]),
    }
    for network in PUBLISHED_P:
        mean = float(np.mean(list(numbers(network, "layers", "/clustering").values())))
        found[f"p/{network}"] = match_clustering(mean, 2, NODES, seed).estimate
    duplexes = numbers("aps", "duplexes", "/")
    for quantity, mean_degree in numbers("aps", "duplexes", "/mean_degree").items():
        m = links_per_node(mean_degree)
        found[quantity.replace("mean_degree", "m")] = m
        target = duplexes[quantity.replace("mean_degree", "clustering")]
        headroom = match_clustering(target, m, NODES, seed).highest - target
        found["clustering/headroom"] = min(found.get("clustering/headroom", np.inf), headroom)
    return found


def _similarity(seed: int) -> Quantities:
    """Simulate NMI and clustering at the parameters that the paper's figures show."""
    found: Quantities = {}

    def simulate(name: str, nodes: int, m: int, p: float, marks: Marks, realisations: int) -> None:
        scores = sweep_p_star(DuplexModel(nodes, (m, m), (p, p)), marks, seed, range(realisations))
        for score in ("nmi", "clustering"):
            for p_star, mean in scores.groupby("p_star")[score].mean().items():
                found[f"{score}/{name}/p*={p_star:g}"] = mean

    for p in (0, 0.4, 1):
        simulate(f"p={p}", NODES, m=2, p=p, marks=even_marks(1), realisations=1)
    simulate("p=0.4/small", APS_NODES, m=2, p=0.4, marks=even_marks(1), realisations=10)
    simulate("p=0.9", 50, m=2, p=0.9, marks={0.9: (0, 0.1), 0.1: (0, 0.9)}, realisations=30)
    for m in (2, 10):
        simulate(f"m={m}", NODES, m=m, p=0.9, marks=SWEEP_MARKS["model_map"], realisations=1)
    corners = [found[f"nmi/p={p}/p*={p_star}"] for p in (0, 0.4, 1) for p_star in (0, 1)]
    return found | {"nmi/lowest": min(corners), "nmi/highest": max(corners)}


def bipartite_quantities(published: Mapping[tuple[str, str], float], seed: int) -> Quantities:
    """Simulate the quantities that the bipartite paper's claims about its models refer to.

    The models mimic cond-mat as its row of the paper's Table 1 describes it.
    """
    template = models.cond_mat_template()
    mimicry = Mimicry(template, realisations=3, seed=seed)
    null = Mimicry(
        models.Template.of(models.Sublinear().grow(template, seed)), realisations=3, seed=seed
    )
    runs = {f"sublinear/{a}": mimicry.realise(models.Sublinear(a)) for a in (0.5, 0.75, 1)}
    runs["triads"] = mimicry.realise(models.Sublinear(alpha=0.75, p_tf=0.9))
    runs |= {f"assembly/{q}": mimicry.realise(models.TeamAssembly(q)) for q in (0.5, 0.9)}
    runs["ramasco"] = mimicry.realise(models.Ramasco())
    runs["aging"] = mimicry.realise(models.RamascoAging(q0=10, tau=10))
    runs["configuration"] = null.realise(models.Configuration())
    found: Quantities = {}
    for name, run in runs.items():
        means = pd.DataFrame(realisation.measures for realisation in run).mean()
        found |= {f"{name}/{measure}": mean for measure, mean in means.items()}
    by_quarter = mimicry.assembly_attachment()[0].set_index("period")["alpha"]
    found["assembly/drift"] = by_quarter["last quarter"] - by_quarter["second quarter"]
    # Eq. 11 is tested on ties of three members, of whom one is a newcomer.
    sizes, is_new = np.full(template.ties, 3), np.arange(3 * template.ties) % 3 == 0
    grown = models.Ramasco().fill(sizes, is_new, random_stream(seed, "equation 11"))
    found["ramasco/gamma"] = fit_power_tail(Sample.of(column_counts(grown), 10)).fit.value
    found["p_new"] = 1 / published["cond-mat", "networks/ties_per_actor"]
    return found


def model_quantities(
    paper: str, published: Mapping[tuple[str, str], float], seed: int
) -> pd.DataFrame:
    """Simulate one paper's quantities, and return them as a table for `score_claims`."""
    simulate = multiplex_quantities if paper == "multiplex" else bipartite_quantities
    rows = [(paper, MODEL, name, value) for name, value in simulate(published, seed).items()]
    return pd.DataFrame(rows, columns=QUANTITY_COLUMNS)
