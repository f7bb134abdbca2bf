"""Score one batch of cells of the model's grid or map."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.sweeps import SWEEP_MARKS, sweep_cells
from collabplex.output.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    marks, parameters = SWEEP_MARKS[snakemake.wildcards["sweep"]], snakemake.params
    scores = sweep_cells(parameters.cells, parameters.nodes, marks, parameters.seed)
    write_table(scores, snakemake.output.scores)
