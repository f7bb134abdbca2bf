"""Read one data set's files."""

from snakemake.iocontainers import Snakemake

from collabplex.config import TableDataset
from collabplex.readers.table import read_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["dataset"]):
    dataset = TableDataset.model_validate(snakemake.params.settings)
    read_table(dataset).save(snakemake.output.records)
