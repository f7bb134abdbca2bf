"""Select the teams of one bipartite network, and put them in the order of time."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import TieSelection
from collabplex.teams import Teams
from collabplex.workflow.job import job
from collabplex.workflow.resources import write_size

snakemake: Snakemake

with job(snakemake):
    selection = TieSelection.model_validate(snakemake.params.selection)
    teams = store.load(Teams, snakemake.input.teams)
    network = Bipartite.select(teams, selection, snakemake.params.seed)
    store.save(network, snakemake.output.network)
    write_size(network.size(), snakemake.output.network, snakemake.output.counts)
