"""Draw Fig. 1."""

from snakemake.iocontainers import Snakemake

from collabplex.figures.similarity import draw_similarity
from collabplex.figures.style import save
from collabplex.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    figure = draw_similarity(read_tables(snakemake.input.similarity), dict(snakemake.params.titles))
    save(figure, snakemake.output)
