"""Measure one bipartite network's attachment rule."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.measures.attachment_tables import measure_attachment
from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import BipartiteStudy
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    study = BipartiteStudy(dataset="", **snakemake.params.settings)
    network = store.load(Bipartite, snakemake.input.network)
    seed = snakemake.params.seed
    tables = measure_attachment(network, study.periods, study.fits.attachment, seed)
    write_outputs(tables, snakemake)
