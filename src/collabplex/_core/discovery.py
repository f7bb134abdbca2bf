"""Finding declarations, so that a new format, model or table needs no entry in a list."""

import importlib
import pkgutil
from typing import Any


def declared_in(package: str) -> list[Any]:
    """List all that the modules of `package` define or import, in the order of their file names.

    Call it from the package's `__init__.py`. A job that imports that file then reruns when any
    module of the package changes.
    """
    found: dict[int, Any] = {}
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        found |= {id(value): value for value in vars(importlib.import_module(module.name)).values()}
    return list(found.values())
