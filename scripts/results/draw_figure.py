"""Draw one figure, with the function that its study declares."""

import pkgutil

from snakemake.iocontainers import Snakemake

from collabplex.output.figures.results import Results
from collabplex.output.figures.style import draw_to_files
from collabplex.output.tables import read_tables
from collabplex.workflow.job import job

snakemake: Snakemake

with job(snakemake):
    tables = {name: read_tables(parts) for name, parts in snakemake.input.items()}
    results = [Results(tables, snakemake.params.titles)] if tables else []
    draw = pkgutil.resolve_name(snakemake.params.function)
    draw_to_files(lambda: draw(*results), snakemake.output)
