"""Calibrate the growth model on pairs of layers."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.multiplex import calibrate
from collabplex.settings.simulation import Simulation
from collabplex.tables import read_tables, write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    table, curves = calibrate(
        read_tables(snakemake.input.pairs),
        snakemake.params.scenario,
        Simulation.model_validate(snakemake.params.simulation),
        snakemake.params.seed,
    )
    write_table(table, snakemake.output.table, snakemake.wildcards["network"])
    write_table(curves, snakemake.output.curves, snakemake.wildcards["network"])
