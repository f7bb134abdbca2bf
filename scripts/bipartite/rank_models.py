"""Fit each model to one bipartite network, and rank them."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.bipartite import Mimicry
from collabplex.networks.bipartite import Bipartite
from collabplex.output.tables import read_tables
from collabplex.settings.networks import BipartiteStudy
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    study = BipartiteStudy.model_validate(snakemake.params.settings)
    memberships = Bipartite.load(snakemake.input.network).memberships
    mimicry = Mimicry.of(memberships, study, snakemake.params.seed, snakemake.threads)
    write_outputs(
        mimicry.ranked_models(read_tables(snakemake.input.curves)),
        snakemake.output,
        snakemake.wildcards["network"],
    )
