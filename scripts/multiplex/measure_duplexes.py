"""Measure one batch of a multiplex's pairs of layers, each on its own people."""

from snakemake.iocontainers import Snakemake

from collabplex.measures.layers import compare_duplexes
from collabplex.networks.multiplex import LayeredTeams
from collabplex.tables import write_table
from collabplex.workflow.batches import batch_of
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    layered = LayeredTeams.load(snakemake.input.layers)
    pairs = batch_of(layered.pairs, int(snakemake.wildcards["batch"]), snakemake.params.batches)
    table = compare_duplexes(layered, pairs, snakemake.params.seed)
    write_table(table, snakemake.output.table, snakemake.wildcards["network"])
