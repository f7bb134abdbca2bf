"""Fingerprints that make Snakemake rerun a job when something that it cannot see has changed."""

import functools
import hashlib
import os
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^\s*(?:from (\S+) import (\w+)?|import (\S+))", re.MULTILINE)


def code_fingerprint(script: Path, *modules: str) -> str:
    """A hash of a script, of our modules that it imports, and of the libraries' versions.

    `modules`, such as "figures/style", are those that it loads by name.
    """
    files, libraries = imported_by([script, *(PACKAGE / f"{module}.py" for module in modules)])
    parts = [*sorted(map(_source, files)), *map(_version, sorted(libraries - {"snakemake"}))]
    return _digest(parts)


def imported_by(start: Iterable[Path]) -> tuple[set[Path], set[str]]:
    """These files with all of our modules that they lead to, and the libraries that those use."""
    files, libraries, pending = set(), set(), list(start)
    while pending:
        if (file := pending.pop()) not in files:
            files.add(file)
            own, others = _imports(file)
            pending.extend(own)
            libraries.update(others)
    return files, libraries


def input_fingerprint(paths: Iterable[Path]) -> str:
    """A hash of the names, sizes and times of these files, and of all files in these folders."""
    files = sorted(file for path in paths for file in files_under(str(path)))
    stats = zip(files, map(os.stat, files), strict=True)
    return _digest(f"{file} {stat.st_size} {stat.st_mtime_ns}" for file, stat in stats)


def files_under(path: str) -> list[str]:
    """As text, since a release can have 600,000 files and Path objects are slow."""
    walk = os.walk(path, followlinks=True)
    inside = [f"{folder}/{name}" for folder, _, names in walk for name in names if name[0] != "."]
    return inside or [path]


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="surrogateescape")).hexdigest()[:16]


@functools.cache
def _source(file: Path) -> str:
    return file.read_text("utf-8")


@functools.cache
def _imports(file: Path) -> tuple[list[Path], list[str]]:
    own, libraries = [], []
    for package, name, module in _IMPORT.findall(_source(file)):
        top, *inner = (package or module).split(".")
        if top == PACKAGE.name:
            candidates = [PACKAGE.joinpath(*inner), PACKAGE.joinpath(*inner, name)]
            own += [path for c in candidates if (path := c.with_suffix(".py")).is_file()]
        else:
            libraries.append(top)
    return own, libraries


@functools.cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return ""
