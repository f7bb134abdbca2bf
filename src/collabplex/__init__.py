"""Collaboration networks: from records to measures, calibrated models and figures."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collabplex.api import (
        calibrate,
        compare_layers,
        from_networkx,
        measure_layers,
        read_teams,
        select_layers,
        select_ties,
    )

__all__ = [
    "calibrate",
    "compare_layers",
    "from_networkx",
    "measure_layers",
    "read_teams",
    "select_layers",
    "select_ties",
]


def __getattr__(name: str) -> Any:
    """Load the interface on first use, so that each job imports only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'collabplex' has no attribute {name!r}")
    return getattr(importlib.import_module("collabplex.api"), name)
