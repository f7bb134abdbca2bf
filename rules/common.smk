# What all rules share: the parameters that decide reruns, and the paths between stages.

import sys
import time

from collabplex.output.figures.catalogue import FIGURES
from collabplex.settings.fields import NAME_PATTERN
from collabplex.workflow.batches import pair_jobs, sweep_batches
from collabplex.workflow.job import errors_since
from collabplex.workflow.reruns import PACKAGE, code_fingerprint, input_fingerprint
from collabplex.workflow.resources import (
    calibration_threads,
    comparison_threads,
    megabytes,
    memory,
    modelling_memory,
    modelling_threads,
    network_memory,
    reading_memory,
    reading_threads,
    simulation_memory,
    structure_threads,
)
from collabplex.workflow.results import (
    default_results,
    figure_names,
    network_results,
    published_networks,
    reported_parts,
    scored_parts,
    table_parts,
)

START = time.time()
STUDIES = list(FIGURES)
PUBLISHED = published_networks(STUDY)
SIMULATION = STUDY.simulation.model_dump(exclude={"map", "recovery"})
TABLE_PARTS = table_parts(STUDY)
REPORTED = reported_parts(STUDY)
IDENTIFYING = {"names", "aliases", "roster"}
ENVIRONMENT = str(ROOT / "envs/collabplex.yaml")


wildcard_constraints:
    dataset=NAME_PATTERN,
    network=NAME_PATTERN,
    study="multiplex|bipartite",
    figure="|".join(name for figures in FIGURES.values() for name in figures),
    batch=r"\d+",


def code(script, *modules):
    """A parameter that changes with the script and with all that it imports."""
    return code_fingerprint(ROOT / "scripts" / f"{script}.py", *modules)


def plain(settings, **fields):
    """Settings as plain values, the only kind whose change Snakemake notices."""
    return settings.model_dump(mode="json", **fields)


def dataset_of(wildcards):
    return STUDY.datasets[wildcards.dataset]


def reading_of(dataset):
    return plain(dataset, exclude={"title", *IDENTIFYING})


def records_of(wildcards):
    """Data sets that read the same files in the same way share the first one's records."""
    reading = reading_of(dataset_of(wildcards))
    first = next(name for name, other in STUDY.datasets.items() if reading_of(other) == reading)
    return f"results/work/datasets/{first}/records"


def people_lists_of(wildcards):
    dataset = dataset_of(wildcards)
    return [path for path in (dataset.aliases, dataset.roster) if path]


def multiplex_of(wildcards):
    return STUDY.multiplex[wildcards.network]


def bipartite_of(wildcards):
    return STUDY.bipartite[wildcards.network]


def models_of(wildcards):
    return bipartite_of(wildcards).models


def layers_of(wildcards):
    return rules.select_layers.output.layers.format(network=wildcards.network)


def teams_of(network):
    return f"results/work/datasets/{network.dataset}/teams"


def titles(wildcards):
    """The names and titles of a study's networks, in order."""
    networks = getattr(STUDY, wildcards.study)
    return [[name, network.title or name] for name, network in networks.items()]


def parts_of(wildcards):
    parts = TABLE_PARTS[wildcards.study].get(wildcards.table)
    if not parts:
        sys.exit(f"ERROR: This config makes no {wildcards.study} table {wildcards.table!r}.")
    return parts


def published_tables(wildcards):
    return scored_parts(STUDY)


def figure_of(wildcards):
    return FIGURES[wildcards.study][wildcards.figure]


def figure_tables(wildcards):
    return {name: TABLE_PARTS[wildcards.study][name] for name in figure_of(wildcards).tables}


def repeat_errors():
    """Put the cause last, below Snakemake's own account of the failure."""
    for error in errors_since(Path("results/logs"), START):
        print(f"\n{error}\n", file=sys.stderr)
