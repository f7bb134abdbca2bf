"""Calibrate the growth model on pairs of layers, and check its fit."""

from snakemake.iocontainers import Snakemake

from collabplex._core.parallel import process_pool
from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import PairTables
from collabplex.output.tables import read_tables
from collabplex.settings.simulation import Simulation
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    measured = PairTables(*(read_tables(snakemake.input[name]) for name in PairTables._fields))
    simulation = Simulation.model_validate(snakemake.params.simulation)
    with process_pool(snakemake.threads) as parallel_map:
        tables = calibrate(
            measured,
            snakemake.params.scenario,
            simulation,
            snakemake.params.seed,
            parallel_map=parallel_map,
        )
    write_outputs(tables, snakemake.output, snakemake.wildcards["network"])
