"""Select the teams of one bipartite network, and put them in the order of time."""

from snakemake.iocontainers import Snakemake

from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import BipartiteStudy
from collabplex.teams import Teams
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    study = BipartiteStudy.model_validate(snakemake.params.settings)
    network = Bipartite.select(Teams.load(snakemake.input.teams), study, snakemake.params.seed)
    network.save(snakemake.output.network)
