"""Gather the parts of one table into a CSV file."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import read_tables, write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    write_table(read_tables(snakemake.input.parts), snakemake.output.table)
