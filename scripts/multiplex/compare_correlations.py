"""Measure the degree correlations of one multiplex and of its calibrated model."""

from snakemake.iocontainers import Snakemake

from collabplex.networks.multiplex import LayeredTeams
from collabplex.settings.simulation import Simulation
from collabplex.tables import read_tables, write_table
from collabplex.trust.correlations import compare_correlations
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    curves, exponents = compare_correlations(
        LayeredTeams.load(snakemake.input.layers).multiplex(),
        read_tables(snakemake.input.calibration),
        snakemake.params.pairs,
        Simulation.model_validate(snakemake.params.simulation),
        snakemake.params.seed,
    )
    write_table(curves, snakemake.output.curves, snakemake.wildcards["network"])
    write_table(exponents, snakemake.output.exponents, snakemake.wildcards["network"])
