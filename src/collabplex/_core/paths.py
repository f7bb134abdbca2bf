"""Where the package and the files that ship with it lie."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
WORKFLOW = PACKAGE / "packaged" if (PACKAGE / "packaged").is_dir() else PACKAGE.parents[1]
"""The folder of the Snakefile: inside the package in a wheel, and at the top of a checkout."""
