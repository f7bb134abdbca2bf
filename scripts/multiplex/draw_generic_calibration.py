"""Draw Fig. 6."""

from snakemake.iocontainers import Snakemake

from collabplex.figures.calibration import draw_generic_calibration
from collabplex.figures.style import save
from collabplex.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    figure = draw_generic_calibration(
        read_tables(snakemake.input.clustering),
        read_tables(snakemake.input.density_map),
        read_tables(snakemake.input.calibration),
        read_tables(snakemake.input.curves),
        dict(snakemake.params.titles),
    )
    save(figure, snakemake.output)
