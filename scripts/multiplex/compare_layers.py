"""Find and compare the communities on the layers of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex.measures.layers import list_communities, partition_layers, summarise_communities
from collabplex.measures.pairs import examine
from collabplex.networks.multiplex import LayeredTeams
from collabplex.parallel import process_pool
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    layered = LayeredTeams.load(snakemake.input.layers)
    multiplex = layered.multiplex()
    with process_pool(snakemake.threads) as spread:
        partitions = partition_layers(multiplex, snakemake.params.seed, spread=spread)
        pairs = examine(multiplex, partitions, layered, snakemake.params.seed, spread=spread)
    tables = [summarise_communities(partitions), list_communities(partitions), *pairs]
    write_outputs(tables, snakemake.output, snakemake.wildcards["network"])
