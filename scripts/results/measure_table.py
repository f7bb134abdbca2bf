"""Measure one network's rows of a table, with the function that the table declares."""

import pkgutil

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    network = store.load(
        pkgutil.resolve_name(snakemake.params.network_class), snakemake.input.network
    )
    write_outputs({"part": pkgutil.resolve_name(snakemake.params.function)(network)}, snakemake)
