"""Which config a run uses."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from collabplex.config import Config, load_config
from collabplex.errors import CollabplexError
from collabplex.workflow.job import ERROR_MARK


def load_study(given: Sequence[Path], overrides: Mapping[str, Any], workflow: Path) -> Config:
    """The `given` files, else the working directory's, else the one that ships in `workflow`."""
    own = given or [path for path in map(Path, ("config.yaml", "config.yml")) if path.exists()][:1]
    files, folder = (own, Path()) if own else ([workflow / "config.yaml"], workflow)
    try:
        return load_config(files, overrides, folder)
    except CollabplexError as error:
        sys.exit(f"{ERROR_MARK}{error}")
