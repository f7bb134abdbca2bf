"""Tabulate and draw the errors of the estimators."""

from snakemake.iocontainers import Snakemake

from collabplex.output.figures.recovery import recovery
from collabplex.output.figures.results import Results
from collabplex.output.figures.style import draw_to_files
from collabplex.output.tables import read_tables
from collabplex.validation.recovery import summarise_recovery
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    trials = read_tables(snakemake.input)
    write_outputs({"trials": trials, "summary": summarise_recovery(trials)}, snakemake)
    draw_to_files(lambda: recovery(Results({"trials": trials}, {})), snakemake.output.figure)
