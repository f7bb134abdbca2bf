"""Take the checksums of one data set's files."""

from snakemake.iocontainers import Snakemake

from collabplex.output.report.provenance import checksums
from collabplex.readers.formats import AnyDataset
from collabplex.settings.validation import validated
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    dataset = validated(AnyDataset, snakemake.params.settings)
    lists = [str(path) for path in (dataset.aliases, dataset.roster) if path]
    write_outputs({"checksums": checksums([*dataset.files(), *lists])}, snakemake)
