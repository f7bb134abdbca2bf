"""Take the checksums of one data set's files."""

from snakemake.iocontainers import Snakemake

from collabplex.output.report.provenance import checksums
from collabplex.output.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["dataset"]):
    write_table(checksums(snakemake.input.files), snakemake.output.table)
