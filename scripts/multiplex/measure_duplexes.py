"""Measure one batch of a multiplex's pairs of layers, each on its own people."""

from snakemake.iocontainers import Snakemake

from collabplex.measures.multilayer.pairs import examine_duplexes
from collabplex.networks.multiplex import LayeredTeams
from collabplex.workflow.batches import batch_of
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    layered = LayeredTeams.load(snakemake.input.layers)
    pairs = batch_of(layered.pairs, int(snakemake.wildcards["batch"]), snakemake.params.batches)
    tables = examine_duplexes(layered, pairs, snakemake.params.seed)
    write_outputs(tables, snakemake.output, snakemake.wildcards["network"])
