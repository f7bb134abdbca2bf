"""Read one data set's files."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.readers.formats import AnyDataset
from collabplex.settings.validation import validated
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    dataset = validated(AnyDataset, snakemake.params.settings)
    store.save(dataset.read(snakemake.threads), snakemake.output.records)
