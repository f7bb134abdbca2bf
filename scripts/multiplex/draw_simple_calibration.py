"""Draw Fig. 3."""

from snakemake.iocontainers import Snakemake

from collabplex.figures.calibration import draw_simple_calibration
from collabplex.figures.style import save
from collabplex.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    figure = draw_simple_calibration(
        read_tables(snakemake.input.grid),
        read_tables(snakemake.input.calibration),
        read_tables(snakemake.input.curves),
        dict(snakemake.params.titles),
    )
    save(figure, snakemake.output)
