"""Compare the papers' claims with what was obtained."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import read_tables, write_table
from collabplex.settings.published import SCORED_TABLES
from collabplex.validation.scorecard import data_quantities, read_claims, score_claims
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    quantities = [read_tables(snakemake.input.simulated)]
    for paper, marked in snakemake.params.marked.items():
        tables = {
            name: read_tables(snakemake.input[f"{paper}_{name}"]) for name in SCORED_TABLES[paper]
        }
        quantities.append(data_quantities(paper, tables, marked))
    scorecard = score_claims(read_claims(snakemake.input.claims), *quantities)
    write_table(scorecard, snakemake.output.table)
    write_table(scorecard, snakemake.output.parts)
