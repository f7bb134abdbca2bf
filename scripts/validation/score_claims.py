"""Compare the papers' claims with what was obtained."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import read_tables
from collabplex.validation.claims.from_tables import data_quantities
from collabplex.validation.claims.published import read_claims
from collabplex.validation.scorecard import score_claims
from collabplex.workflow.job import job
from collabplex.workflow.outputs import write_outputs

snakemake: Snakemake

with job(snakemake):
    quantities = [read_tables(snakemake.input.simulated)]
    for paper, parts in snakemake.params.tables.items():
        tables = {name: read_tables(own) for name, own in parts.items()}
        quantities.append(data_quantities(paper, tables, snakemake.params.published[paper]))
    scorecard = score_claims(read_claims(snakemake.input.claims), *quantities)
    write_outputs({"csv": scorecard, "parquet": scorecard}, snakemake)
