"""Draw Fig. 5."""

from snakemake.iocontainers import Snakemake

from collabplex.figures.correlations import draw_correlations
from collabplex.figures.style import save
from collabplex.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    figure = draw_correlations(
        read_tables(snakemake.input.curves),
        read_tables(snakemake.input.exponents),
        dict(snakemake.params.titles),
    )
    save(figure, snakemake.output)
