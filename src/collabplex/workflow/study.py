"""Which config a run uses."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from collabplex.errors import CollabplexError
from collabplex.workflow.config import Config, load_config
from collabplex.workflow.job import ERROR_MARK


def load_study(given: Sequence[Path], overrides: Mapping[str, Any], workflow: Path) -> Config:
    """The `given` files, else the working directory's, else the one that ships in `workflow`."""
    own = given or [path for path in map(Path, ("config.yaml", "config.yml")) if path.exists()][:1]
    return (
        _loaded(own, overrides, Path())
        if own
        else _loaded([workflow / "config.yaml"], overrides, workflow)
    )


def load_module_study(config: Mapping[str, Any], workflow: Path) -> Config:
    """What another Snakefile passes to this one as its module; the default study if nothing."""
    return (
        _loaded([], config, Path()) if config else _loaded([workflow / "config.yaml"], {}, workflow)
    )


def _loaded(files: Sequence[Path], overrides: Mapping[str, Any], folder: Path) -> Config:
    try:
        return load_config(files, overrides, folder)
    except CollabplexError as error:
        sys.exit(f"{ERROR_MARK}{error}")
