"""Measure each layer of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex.measures.layers import summarise_layers
from collabplex.networks.multiplex import LayeredTeams
from collabplex.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    multiplex = LayeredTeams.load(snakemake.input.layers).multiplex()
    write_table(summarise_layers(multiplex), snakemake.output.table, snakemake.wildcards["network"])
