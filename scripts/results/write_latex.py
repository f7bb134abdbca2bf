"""Set one table in LaTeX."""

from snakemake.iocontainers import Snakemake

from collabplex.output.latex import write_latex
from collabplex.output.tables import read_tables
from collabplex.studies import STUDIES
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    table = read_tables(snakemake.input.parts)
    table["network"] = table["network"].map(snakemake.params.titles)
    declared = STUDIES[snakemake.wildcards["study"]].tables[snakemake.wildcards["table"]]
    write_latex(table, declared, snakemake.output.table)
