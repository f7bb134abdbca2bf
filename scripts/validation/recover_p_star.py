"""Plant and recover p* for one m and p."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import write_table
from collabplex.settings.simulation import Simulation
from collabplex.validation.recovery import recover_p_star
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    m, p = snakemake.params.cell
    simulation = Simulation.model_validate(snakemake.params.simulation)
    write_table(recover_p_star(m, p, simulation, snakemake.params.seed), snakemake.output.trials)
