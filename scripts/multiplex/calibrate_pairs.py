"""Calibrate the growth model on pairs of layers, and check its fit."""

from snakemake.iocontainers import Snakemake

from collabplex._core.parallel import process_pool
from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import PairTables
from collabplex.output.tables import read_tables
from collabplex.settings.simulation import Simulation
from collabplex.validation.model_fit import check_fit
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    measured = PairTables(
        pairs=read_tables(snakemake.input.pairs),
        exclusive=read_tables(snakemake.input.exclusive),
        shapes=read_tables(snakemake.input.shapes),
    )
    simulation = Simulation.model_validate(snakemake.params.simulation)
    scenario, seed = snakemake.params.scenario, snakemake.params.seed
    with process_pool(snakemake.threads) as parallel_map:
        tables = calibrate(measured, scenario, simulation, seed, parallel_map=parallel_map)
    fit = check_fit(measured, tables.calibration, simulation.nodes, seed)
    write_outputs({**tables, "model_fit": fit}, snakemake)
