"""Calibrate the growth model on pairs of layers, and check its fit."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.multiplex import calibrate
from collabplex.measures.pairs import PairTables
from collabplex.parallel import process_pool
from collabplex.settings.simulation import Simulation
from collabplex.tables import read_tables
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    measured = PairTables(*(read_tables(snakemake.input[name]) for name in PairTables._fields))
    simulation = Simulation.model_validate(snakemake.params.simulation)
    with process_pool(snakemake.threads) as spread:
        tables = calibrate(
            measured, snakemake.params.scenario, simulation, snakemake.params.seed, spread=spread
        )
    write_outputs(tables, snakemake.output, snakemake.wildcards["network"])
