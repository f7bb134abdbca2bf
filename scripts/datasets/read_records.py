"""Read one data set's files."""

from snakemake.iocontainers import Snakemake

from collabplex.readers.dataset import read_dataset
from collabplex.settings.datasets import AnyDataset
from collabplex.workflow.config import validated
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["dataset"]):
    dataset = validated(AnyDataset, snakemake.params.settings)
    read_dataset(dataset, snakemake.threads).save(snakemake.output.records)
