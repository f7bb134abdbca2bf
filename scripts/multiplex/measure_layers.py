"""Measure each layer of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex.measures.layers.summary import summarise_selection
from collabplex.networks.multiplex import LayeredTeams
from collabplex.output.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    table = summarise_selection(LayeredTeams.load(snakemake.input.layers))
    write_table(table, snakemake.output.table, snakemake.wildcards["network"])
