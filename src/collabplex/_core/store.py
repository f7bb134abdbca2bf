"""Handing a dataclass of arrays and tables from one job to the next, in one file."""

import io
import json
import zipfile
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from scipy import sparse

from collabplex._core.atomic import atomic_write

Stored = TypeVar("Stored")


def save(value: Any, path: str | Path) -> None:
    """Write a zip archive with a member for each field. Unlike a pickle, it can run no code."""
    with atomic_write(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for field in fields(value):
            kind, content = _encoded(getattr(value, field.name))
            # A ZipInfo has no time of writing, so equal values give equal files.
            archive.writestr(zipfile.ZipInfo(f"{field.name}.{kind}"), content)


def load(kind: type[Stored], path: str | Path) -> Stored:
    """Read what `save` wrote."""
    with zipfile.ZipFile(path) as archive:
        return kind(
            **{
                Path(name).stem: _DECODERS[Path(name).suffix[1:]](archive.read(name))
                for name in archive.namelist()
            }
        )


def _encoded(value: Any) -> tuple[str, bytes]:
    file = io.BytesIO()
    if isinstance(value, np.ndarray):
        np.save(file, value)
        return "npy", file.getvalue()
    if isinstance(value, sparse.csr_array):
        sparse.save_npz(file, value, compressed=False)
        return "npz", file.getvalue()
    if isinstance(value, pa.Array):
        return "column", _encoded(pa.table({"column": value}))[1]
    if isinstance(value, pa.Table):
        with pa.ipc.new_file(file, value.schema) as writer:
            writer.write_table(value.combine_chunks())
        return "arrow", file.getvalue()
    return "json", json.dumps(value).encode()


_DECODERS: dict[str, Any] = {
    "npy": lambda content: np.load(io.BytesIO(content)),
    "npz": lambda content: sparse.load_npz(io.BytesIO(content)),
    "column": lambda content: pa.ipc.open_file(content).read_all()["column"].combine_chunks(),
    "arrow": lambda content: pa.ipc.open_file(content).read_all(),
    "json": json.loads,
}
