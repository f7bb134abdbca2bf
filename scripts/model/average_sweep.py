"""Average a sweep over its realisations."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.sweeps import average_cells
from collabplex.output.tables import read_tables, write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    write_table(average_cells(read_tables(snakemake.input.scores)), snakemake.output.table)
