"""Find and compare the communities on the layers of one multiplex."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex._core.parallel import process_pool
from collabplex.measures.layers.summary import list_people, partition_layers, summarise_communities
from collabplex.measures.multilayer.pairs import measure_pairs
from collabplex.networks.multiplex import LayeredTeams
from collabplex.validation.agreement import judge_pairs
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    layered = store.load(LayeredTeams, snakemake.input.network)
    multiplex, seed = layered.multiplex(), snakemake.params.seed
    with process_pool(snakemake.threads) as parallel_map:
        partitions = partition_layers(multiplex, seed, parallel_map=parallel_map)
        measured = measure_pairs(multiplex, partitions, layered, seed, parallel_map)
        similarity = judge_pairs(layered, measured.pairs, seed, parallel_map)
    tables = {
        "communities": summarise_communities(partitions),
        "people": list_people(multiplex, partitions),
        "similarity": similarity,
        "exclusive": measured.exclusive,
        "shapes": measured.shapes,
    }
    write_outputs(tables, snakemake)
