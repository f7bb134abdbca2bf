"""Draw Fig. 4."""

from snakemake.iocontainers import Snakemake

from collabplex.figures.example_duplexes import draw_example_duplexes
from collabplex.figures.style import save
from collabplex.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    figure = draw_example_duplexes(
        read_tables(snakemake.input.nodes), read_tables(snakemake.input.links)
    )
    save(figure, snakemake.output)
