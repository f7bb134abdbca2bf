"""Writing a job's tables to its outputs."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from collabplex.output.tables import with_network, write_table


def write_outputs(tables: Mapping[str, pd.DataFrame], snakemake: Any) -> None:
    """Write each table to the rule's output of the same name, with the job's network if any."""
    network = snakemake.wildcards.get("network")
    for name, table in tables.items():
        write_table(with_network(table, network) if network else table, snakemake.output[name])
