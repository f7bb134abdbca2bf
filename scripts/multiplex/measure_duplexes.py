"""Measure one batch of a multiplex's pairs of layers, each on its own people."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.measures.multilayer.pairs import measure_duplexes
from collabplex.networks.multiplex import LayeredTeams
from collabplex.workflow.batches import batch_of
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    layered = store.load(LayeredTeams, snakemake.input.network)
    pairs = batch_of(layered.pairs, int(snakemake.wildcards["batch"]), snakemake.params.batches)
    measured = measure_duplexes(layered, pairs, snakemake.params.seed)
    tables = {
        "duplexes": measured.pairs,
        "exclusive": measured.exclusive,
        "shapes": measured.shapes,
    }
    write_outputs(tables, snakemake)
