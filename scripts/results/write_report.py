"""Put the whole study on one page."""

from pathlib import Path

from snakemake.iocontainers import Snakemake

from collabplex._core.atomic import write_text
from collabplex.output.report.page import Results, write_report
from collabplex.output.tables import read_tables
from collabplex.workflow.job import job
from collabplex.workflow.retire import retire_all_but

snakemake: Snakemake

with job(snakemake):
    config = snakemake.params.config
    results = Results(
        config,
        {
            study: {name: read_tables(parts) for name, parts in tables.items()}
            for study, tables in snakemake.params.tables.items()
        },
        list(map(Path, snakemake.input.figures)),
        dict(zip(config["datasets"], map(read_tables, snakemake.input.summaries), strict=True)),
        read_tables(snakemake.input.checksums),
        read_tables(snakemake.input.scorecard),
    )
    write_report(results, snakemake.output.page)
    write_text(results.config_text, snakemake.output.config)
    retire_all_but(snakemake.params.current, snakemake.params.possible)
