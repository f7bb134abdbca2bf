"""Draw one figure; figures/catalogue.py says with which function."""

from snakemake.iocontainers import Snakemake

from collabplex.output.figures.catalogue import FIGURES
from collabplex.output.figures.style import save
from collabplex.output.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    entry = FIGURES[snakemake.wildcards["study"]][snakemake.wildcards["figure"]]
    tables = {name: read_tables(snakemake.input[name]) for name in entry.tables}
    save(entry.draw(tables, dict(snakemake.params.titles)), snakemake.output)
