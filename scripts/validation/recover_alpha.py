"""Plant and recover the attachment exponent."""

from snakemake.iocontainers import Snakemake

from collabplex.output.tables import write_table
from collabplex.settings.simulation import Recovery
from collabplex.validation.recovery import recover_alpha
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    settings = Recovery.model_validate(snakemake.params.recovery)
    write_table(recover_alpha(settings, snakemake.params.seed), snakemake.output.trials)
