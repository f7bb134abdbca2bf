"""Sort the teams into the layers of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex.networks.multiplex import LayeredTeams
from collabplex.settings.networks import MultiplexStudy
from collabplex.teams import Teams
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    study = MultiplexStudy.model_validate(snakemake.params.settings)
    LayeredTeams.select(Teams.load(snakemake.input.teams), study).save(snakemake.output.layers)
