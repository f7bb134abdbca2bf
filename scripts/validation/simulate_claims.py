"""Simulate what one paper claims about its models."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import write_table
from collabplex.validation.claims.published import published_numbers, read_claims
from collabplex.validation.claims.simulated import model_quantities
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    published = published_numbers(read_claims([snakemake.input.claims]))
    table = model_quantities(snakemake.wildcards["study"], published, snakemake.params.seed)
    write_table(table, snakemake.output.quantities)
