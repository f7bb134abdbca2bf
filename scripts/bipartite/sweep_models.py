"""Grow the paper's models to mimic one bipartite network."""

from snakemake.iocontainers import Snakemake

from collabplex._core import store
from collabplex.calibration.bipartite import Mimicry
from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import BipartiteStudy
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    study = BipartiteStudy(dataset="", **snakemake.params.settings)
    network = store.load(Bipartite, snakemake.input.network)
    mimicry = Mimicry.of(network.memberships, study, snakemake.params.seed, snakemake.threads)
    write_outputs(mimicry.paper_models(), snakemake)
