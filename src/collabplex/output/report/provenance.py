"""Where a result came from: checksums of the inputs, and the versions of the software."""

import hashlib
import platform
from collections.abc import Iterable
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


def checksums(paths: Iterable[str]) -> pd.DataFrame:
    """Each file's size and SHA-256. A large folder gets one: that of its files' names and sums."""
    rows = []
    for path in map(Path, paths):
        files = (
            sorted(file for file in path.rglob("[!.]*") if file.is_file())
            if path.is_dir()
            else [path]
        )
        own = [
            (file.relative_to(path.parent).as_posix(), file.stat().st_size, _sum(file))
            for file in files
        ]
        if len(own) > MOST_FILES_LISTED:
            listing = "".join(f"{digest}  {name}\n" for name, _, digest in own)
            digest = hashlib.sha256(listing.encode(errors="replace")).hexdigest()
            own = [(f"{path.name}/ ({len(own):,} files)", sum(size for _, size, _ in own), digest)]
        rows += own
    return pd.DataFrame(rows, columns=["file", "bytes", "sha256"])


def versions() -> dict[str, str]:
    """Of Python, and of the libraries that can move a number."""
    return {
        "python": platform.python_version(),
        **{name: metadata.version(name) for name in LIBRARIES},
    }


def _sum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
