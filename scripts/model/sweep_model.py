"""Score one batch of cells of the model's grid or map."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.sweeps import SWEEP_MARKS, sweep_cells
from collabplex.output.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    marks = SWEEP_MARKS[snakemake.wildcards["sweep"]]
    scores = sweep_cells(
        snakemake.params.cells, snakemake.params.nodes, marks, snakemake.params.seed
    )
    write_table(scores, snakemake.output.scores)
