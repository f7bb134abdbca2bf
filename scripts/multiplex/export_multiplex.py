"""Write one multiplex for other tools."""

from snakemake.iocontainers import Snakemake

from collabplex.networks.multiplex import LayeredTeams
from collabplex.output.exports import export_multiplex
from collabplex.output.tables import read_tables
from collabplex.teams import Teams
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    export_multiplex(
        LayeredTeams.load(snakemake.input.layers),
        Teams.load(snakemake.input.teams).people,
        read_tables(snakemake.input.partitions),
        snakemake.output.folder,
    )
