"""Turn one data set's records into teams of people."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import write_table
from collabplex.people.identify import count_labels, identify
from collabplex.readers.people_lists import read_aliases, read_roster
from collabplex.records import Records
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["dataset"]):
    settings = snakemake.params.settings
    aliases, roster = read_aliases(settings["aliases"]), read_roster(settings["roster"])
    records = Records.load(snakemake.input.records)
    teams, summary = identify(records, settings["names"], aliases, roster)
    teams.save(snakemake.output.teams)
    write_table(summary, snakemake.output.summary)
    write_table(summary, snakemake.output.counts)
    write_table(count_labels(teams), snakemake.output.labels)
