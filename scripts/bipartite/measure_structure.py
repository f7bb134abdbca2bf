"""Measure one bipartite network's table, curves and exponents."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.measures.structure_tables import measure_structure
from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import BipartiteStudy
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    study = BipartiteStudy(dataset="", **snakemake.params.settings)
    network = store.load(Bipartite, snakemake.input.network)
    tables = measure_structure(network, study.fits, snakemake.threads, snakemake.params.seed)
    write_outputs(tables, snakemake)
