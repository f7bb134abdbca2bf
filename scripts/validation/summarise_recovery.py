"""Tabulate and draw the errors of the estimators."""

from snakemake.iocontainers import Snakemake

from collabplex.output.figures.recovery import draw_recovery
from collabplex.output.figures.style import save
from collabplex.output.tables import read_tables, write_table
from collabplex.validation.recovery import summarise_recovery
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    trials = read_tables(snakemake.input)
    write_table(trials, snakemake.output.trials)
    write_table(summarise_recovery(trials), snakemake.output.summary)
    save(draw_recovery(trials), snakemake.output.figure)
