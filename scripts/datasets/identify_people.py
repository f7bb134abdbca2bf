"""Turn one data set's records into teams of people."""

from snakemake.iocontainers import Snakemake

from collabplex.identify import count_labels, identify
from collabplex.readers.records import Records
from collabplex.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["dataset"]):
    teams, summary = identify(Records.load(snakemake.input.records), snakemake.params.names)
    teams.save(snakemake.output.teams)
    write_table(summary, snakemake.output.summary)
    write_table(count_labels(teams), snakemake.output.labels)
