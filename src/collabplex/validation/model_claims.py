"""The quantities behind the papers' claims about their models, at the papers' own sizes.

They are simulated apart from a study's grids, whose sizes a config may change.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from collabplex._core.incidence import column_counts
from collabplex._core.seeds import random_stream
from collabplex.calibration.bipartite import Mimicry
from collabplex.calibration.duplex import links_per_node, match_clustering
from collabplex.calibration.sweeps import SWEEP_MARKS, clustering_curve, even_marks, sweep_p_star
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
    """`published` gives each number that the paper reports, by its network and quantity."""
    found = _clustering(published, seed) | _similarity(seed)
    for p in PUBLISHED_P.values():
        model = DuplexModel(NODES, (2, 2), (p, p))
        curves = [
            correlation_curves(model.grow(step / 5, seed, r) for r in range(3)) for step in range(6)
        ]
        for measure in ("inter", "mixed"):
            exponents = [fit_line(curve[measure]).fit.value for curve in curves]
            found[f"{measure}/p={p}/lowest"], found[f"{measure}/p={p}/highest"] = (
                min(exponents),
                max(exponents),
            )
    degree = degrees(DuplexModel(NODES, (2, 2), (0.85, 0.85)).grow_layer(0, 0, seed))
    return found | {
        "mean_degree/m=2": float(degree.mean()),
        "stretched_alpha": stretching(degree).value,
    }


def _clustering(published: Mapping[tuple[str, str], float], seed: int) -> Quantities:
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
    found = {
        "clustering/linearity": float(np.corrcoef(curve.index, curve)[0, 1]),
        "clustering/smallest_rise": float(curve.diff().min()),
        "clustering/p=0.4": float(curve[0.4]),
        "clustering/p=0.4/small": float(clustering_curve(2, APS_NODES, seed)["clustering"][8]),
    }
    for network in PUBLISHED_P:
        mean = float(np.mean(list(numbers(network, "layers", "/clustering").values())))
        found[f"p/{network}"] = match_clustering(mean, 2, NODES, seed).estimate
    duplexes = numbers("aps", "duplexes", "/")
    for quantity, mean_degree in numbers("aps", "duplexes", "/mean_degree").items():
        m = found[quantity.replace("mean_degree", "m")] = links_per_node(mean_degree)
        target = duplexes[quantity.replace("mean_degree", "clustering")]
        headroom = match_clustering(target, m, NODES, seed).highest - target
        found["clustering/headroom"] = min(found.get("clustering/headroom", np.inf), headroom)
    return found


def _similarity(seed: int) -> Quantities:
    found: Quantities = {}
    for name, nodes, m, p, marks, realisations in (
        *((f"p={p}", NODES, 2, p, even_marks(1), 1) for p in (0, 0.4, 1)),
        ("p=0.4/small", APS_NODES, 2, 0.4, even_marks(1), 10),
        ("p=0.9", 50, 2, 0.9, {0.9: (0, 0.1), 0.1: (0, 0.9)}, 30),
        *((f"m={m}", NODES, m, 0.9, SWEEP_MARKS["model_map"], 1) for m in (2, 10)),
    ):
        scores = sweep_p_star(DuplexModel(nodes, (m, m), (p, p)), marks, seed, range(realisations))
        for score, means in scores.groupby("p_star")[["nmi", "clustering"]].mean().items():
            found |= {f"{score}/{name}/p*={p_star:g}": value for p_star, value in means.items()}
    corners = [found[f"nmi/p={p}/p*={p_star}"] for p in (0, 0.4, 1) for p_star in (0, 1)]
    return found | {"nmi/lowest": min(corners), "nmi/highest": max(corners)}


def bipartite_quantities(published: Mapping[tuple[str, str], float], seed: int) -> Quantities:
    """The models mimic cond-mat as its row of Table 1 describes it."""
    template = models.cond_mat_template()
    mimicry = Mimicry(template, realisations=3, seed=seed)
    null = Mimicry(
        models.Template.of(models.Sublinear().grow(template, seed)), realisations=3, seed=seed
    )
    runs = {
        **{
            f"sublinear/{alpha}": mimicry.realise(models.Sublinear(alpha))
            for alpha in (0.5, 0.75, 1)
        },
        "triads": mimicry.realise(models.Sublinear(0.75, 0.9)),
        **{f"assembly/{q}": mimicry.realise(models.TeamAssembly(q)) for q in (0.5, 0.9)},
        "ramasco": mimicry.realise(models.Ramasco()),
        "aging": mimicry.realise(models.RamascoAging(10, 10)),
        "configuration": null.realise(models.Configuration()),
    }
    found = {
        f"{name}/{measure}": value
        for name, run in runs.items()
        for measure, value in pd.DataFrame(one.measures for one in run).mean().items()
    }
    by_quarter = mimicry.assembly_attachment()[0].set_index("period")["alpha"]
    found["assembly/drift"] = by_quarter["last quarter"] - by_quarter["second quarter"]
    seats = np.full(template.ties, 3), np.arange(3 * template.ties) % 3 == 0
    grown = models.Ramasco().fill(*seats, random_stream(seed, "equation 11"))
    found["ramasco/gamma"] = fit_power_tail(Sample.of(column_counts(grown), 10)).fit.value
    found["p_new"] = 1 / published["cond-mat", "networks/ties_per_actor"]
    return found


def model_quantities(
    paper: str, published: Mapping[tuple[str, str], float], seed: int
) -> pd.DataFrame:
    """One paper's quantities, as the scorecard takes them."""
    simulate = multiplex_quantities if paper == "multiplex" else bipartite_quantities
    rows = [(paper, MODEL, *item) for item in simulate(published, seed).items()]
    return pd.DataFrame(rows, columns=QUANTITY_COLUMNS)
