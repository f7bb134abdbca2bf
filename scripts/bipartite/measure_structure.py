"""Measure one bipartite network's table, curves and exponents."""

from snakemake.iocontainers import Snakemake

from collabplex.measures.structure_tables import structure_tables
from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import BipartiteStudy
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake, snakemake.wildcards["network"]):
    study = BipartiteStudy.model_validate(snakemake.params.settings)
    network = Bipartite.load(snakemake.input.network)
    summary, *others = structure_tables(network.memberships, study.fits, snakemake.threads)
    tables = [summary.assign(oversized_teams=network.oversized), *others]
    write_outputs(tables, snakemake.output, snakemake.wildcards["network"])
