"""Find and compare the communities on the layers of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex._core.parallel import process_pool
from collabplex.measures.layers.summary import (
    list_communities,
    partition_layers,
    summarise_communities,
)
from collabplex.measures.multilayer.pairs import examine
from collabplex.networks.multiplex import LayeredTeams
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    layered = LayeredTeams.load(snakemake.input.layers)
    multiplex = layered.multiplex()
    with process_pool(snakemake.threads) as parallel_map:
        partitions = partition_layers(multiplex, snakemake.params.seed, parallel_map=parallel_map)
        pairs = examine(
            multiplex, partitions, layered, snakemake.params.seed, parallel_map=parallel_map
        )
    tables = [summarise_communities(partitions), list_communities(partitions), *pairs]
    write_outputs(tables, snakemake.output, snakemake.wildcards["network"])
