"""Measure the degree correlations of one multiplex and of its calibrated model."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.calibration.correlations import compare_correlations
from collabplex.networks.multiplex import LayeredTeams
from collabplex.output.tables import read_tables
from collabplex.settings.simulation import Simulation
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    tables = compare_correlations(
        store.load(LayeredTeams, snakemake.input.network).multiplex(),
        read_tables(snakemake.input.calibration),
        snakemake.params.settings["pairs"],
        Simulation.model_validate(snakemake.params.simulation),
        snakemake.params.seed,
    )
    write_outputs(tables, snakemake)
