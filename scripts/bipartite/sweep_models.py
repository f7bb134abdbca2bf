"""Grow the paper's models to mimic one bipartite network."""

from snakemake.iocontainers import Snakemake

from collabplex.calibration.bipartite import Mimicry
from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import BipartiteStudy
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    study = BipartiteStudy.model_validate(snakemake.params.settings)
    memberships = Bipartite.load(snakemake.input.network).memberships
    mimicry = Mimicry.of(memberships, study, snakemake.params.seed, snakemake.threads)
    write_outputs(
        [*mimicry.paper_models(), *mimicry.assembly_attachment()],
        snakemake.output,
        snakemake.wildcards["network"],
    )
