"""Listing the files in a folder, for the readers and for the workflow's fingerprints alike.

Paths are plain strings here, because a release can have 600,000 files and `Path` objects are slow.
"""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
PARQUET = (".parquet", ".pq")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
HIDDEN = (".", "~$", "__MACOSX")
"""How the names of hidden files start, and of those that macOS and Office leave beside a file."""


def plain_name(file: str) -> str:
    """Give a file's name in lower case, without its folder and without the ending of a compression.

    >>> plain_name("dumps/Teams.CSV.gz")
    'teams.csv'
    """
    name = file.rpartition("/")[2].lower()
    return name.rpartition(".")[0] if name.endswith(COMPRESSED) else name


def is_archive(file: str) -> bool:
    """Tell whether a file is named like a zip archive."""
    return file.lower().endswith(".zip")


def walk(folder: Path, skipped: Collection[Path] = ()) -> Iterator[str]:
    """List the files in a folder and its subfolders, in the order of their names.

    Hidden entries, the `skipped` files and the results of a study are left out. A folder that
    holds both the data and the study therefore gives the same files before and after a run.
    """
    targets = {file.resolve() for file in skipped}
    names = {file.name for file in [*skipped, *targets]}

    def files_in(prefix: str) -> Iterator[str]:
        for entry in sorted(os.scandir(prefix or "."), key=lambda entry: entry.name):
            name, path = entry.name, prefix + entry.name
            if name.startswith(HIDDEN) or (name in names and Path(path).resolve() in targets):
                continue
            if not entry.is_dir():
                yield path
            elif name != "results" or not _holds_results(Path(path)):
                yield from files_in(f"{path}/")

    return files_in("" if folder == Path() else f"{folder.as_posix()}/")


def _holds_results(folder: Path) -> bool:
    """Tell whether the workflow writes, or has written, its results to this folder."""
    is_ours = folder.resolve() == Path("results").resolve()
    return is_ours or ((folder / "logs").is_dir() and (folder / "work").is_dir())
