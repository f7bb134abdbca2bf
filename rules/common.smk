# What all rules share: the parameters that decide reruns, and the paths between stages.

import sys
import time

from collabplex.settings.fields import NAME_PATTERN
from collabplex.workflow.batches import pair_jobs, sweep_batches
from collabplex.workflow.job import errors_since
from collabplex.workflow.reruns import code_fingerprint, input_fingerprint

START = time.time()
IDENTIFYING = {"names", "aliases", "roster"}
ENVIRONMENT = str(ROOT / "envs/collabplex.yaml")


wildcard_constraints:
    dataset=NAME_PATTERN,
    network=NAME_PATTERN,
    batch=r"\d+",


def code(script):
    """A parameter that changes with the script and with all that it imports."""
    return code_fingerprint(ROOT / "scripts" / f"{script}.py")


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


def titles(networks):
    """The networks' names and titles, in order."""
    return [[name, network.title or name] for name, network in networks.items()]


def figure_files(study, name):
    return multiext(f"results/{study}/figures/{name}", ".pdf", ".png")


def per_network(*files):
    """These files of every multiplex, with `{batch}` standing for each of its batches of pairs."""
    return [
        f"results/work/multiplex/{name}/{file.format(batch=batch)}.parquet"
        for name, network in STUDY.multiplex.items()
        for file in files
        for batch in range(pair_jobs(network) if "{batch}" in file else 1)
    ]


def repeat_errors():
    """Put the cause last, below Snakemake's own account of the failure."""
    for error in errors_since(Path("results/logs"), START):
        print(f"\n{error}\n", file=sys.stderr)
