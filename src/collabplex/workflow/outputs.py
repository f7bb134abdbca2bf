"""Writing a job's several tables."""

from collections.abc import Iterable

import pandas as pd

from collabplex.output.tables import write_table


def write_outputs(tables: Iterable[pd.DataFrame], paths: Iterable[str], network: str) -> None:
    """Write one network's tables to the rule's outputs, in their order."""
    for table, path in zip(tables, paths, strict=True):
        write_table(table, path, network)
