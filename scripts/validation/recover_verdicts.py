"""Judge pairs of layers whose groups are planted."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import write_table
from collabplex.settings.simulation import Recovery
from collabplex.validation.recovery_of_verdicts import recover_verdicts
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    settings = Recovery.model_validate(snakemake.params.recovery)
    write_table(recover_verdicts(settings, snakemake.params.seed), snakemake.output.trials)
