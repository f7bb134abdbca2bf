"""Grow and lay out the two small duplexes of Fig. 4."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.example import example_duplexes
from collabplex.output.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    nodes, links = example_duplexes(snakemake.params.seed)
    write_table(nodes, snakemake.output.nodes)
    write_table(links, snakemake.output.links)
