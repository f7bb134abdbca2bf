"""Measure the model's clustering against p, for each m."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.sweeps import clustering_curves
from collabplex.output.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    curves = clustering_curves(snakemake.params.nodes, snakemake.params.seed)
    write_table(curves, snakemake.output.model_clustering)
