"""Sort the teams into the layers of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.networks.multiplex import LayeredTeams
from collabplex.settings.networks import LayerSelection
from collabplex.teams import Teams
from collabplex.workflow.job import job
from collabplex.workflow.resources import write_size

snakemake: Snakemake

with job(snakemake):
    selection = LayerSelection.model_validate(snakemake.params.selection)
    network = LayeredTeams.select(store.load(Teams, snakemake.input.teams), selection)
    store.save(network, snakemake.output.network)
    write_size(network.size(), snakemake.output.network, snakemake.output.counts)
