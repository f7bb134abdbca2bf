"""Grow and lay out the two small duplexes of Fig. 4."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.example import example_duplexes
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    write_outputs(example_duplexes(snakemake.params.seed), snakemake)
