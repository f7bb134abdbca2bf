"""Set one of the paper's tables in LaTeX."""

from snakemake.iocontainers import Snakemake

from collabplex.output.paper_tables import write_paper_table
from collabplex.output.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    table, titles = read_tables(snakemake.input.parts), dict(snakemake.params.titles)
    write_paper_table(snakemake.wildcards["table"], table, titles, snakemake.output.table)
