"""Draw Fig. 2."""

from snakemake.iocontainers import Snakemake

from collabplex.figures.growth_schematic import draw_growth_schematic
from collabplex.figures.style import save
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    figure = draw_growth_schematic()
    save(figure, snakemake.output)
