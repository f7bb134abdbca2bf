"""Find and compare the communities on the layers of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex.measures.layers import compare_layers, partition_layers, summarise_communities
from collabplex.networks.multiplex import LayeredTeams
from collabplex.tables import write_table
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    network = snakemake.wildcards["network"]
    multiplex = LayeredTeams.load(snakemake.input.layers).multiplex()
    partitions = partition_layers(multiplex, snakemake.params.seed)
    write_table(summarise_communities(partitions), snakemake.output.communities, network)
    write_table(compare_layers(multiplex, partitions), snakemake.output.similarity, network)
