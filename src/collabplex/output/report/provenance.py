"""Where a result came from: checksums of the inputs, and the versions of the software."""

import hashlib
import os
import platform
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import pandas as pd

LIBRARIES = (
    "collabplex",
    "snakemake",
    "infomap",
    "numba",
    "numpy",
    "scipy",
    "pandas",
    "pyarrow",
    "matplotlib",
)
MOST_FILES_LISTED = 20


def checksums(files: Sequence[str]) -> pd.DataFrame:
    """Give each file's size and SHA-256. Many files get one row, with the sum of their list."""
    folder = Path(os.path.commonpath([Path(file).absolute().parent for file in files]))
    rows = sorted(
        (path.relative_to(folder).as_posix(), path.stat().st_size, _sum(path))
        for path in (Path(file).absolute() for file in files)
    )
    if len(rows) > MOST_FILES_LISTED:
        listing = "".join(f"{digest}  {name}\n" for name, _, digest in rows)
        digest = hashlib.sha256(listing.encode(errors="replace")).hexdigest()
        size = sum(size for _, size, _ in rows)
        rows = [(f"{folder.name}/ ({len(rows):,} files)", size, digest)]
    return pd.DataFrame(rows, columns=["file", "bytes", "sha256"])


def versions() -> dict[str, str]:
    """Give the versions of Python, and of the libraries that can move a number."""
    return {
        "python": platform.python_version(),
        **{name: metadata.version(name) for name in LIBRARIES},
    }


def _sum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
