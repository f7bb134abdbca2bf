"""The formats. Each module or folder here declares a subclass of `Dataset`."""

import functools
import operator
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field

from collabplex._core.discovery import declared_in
from collabplex.errors import suggestion
from collabplex.readers.base import Dataset


def _is_format(declared: Any) -> bool:
    """Tell a format from other names, and from a base class that gives `format` no default."""
    is_dataset = isinstance(declared, type) and issubclass(declared, Dataset)
    return is_dataset and not declared.model_fields["format"].is_required()


FORMATS: dict[str, type[Dataset]] = {
    found.model_fields["format"].default: found
    for found in filter(_is_format, declared_in(__name__))
}
"""The class of each format, by the name that `format` takes."""


def _with_format(settings: Any) -> Any:
    """Give the settings with `format` spelt as in `FORMATS`. It is `table` if it is left out."""
    if not isinstance(settings, Mapping):
        return settings
    others = {key: value for key, value in settings.items() if str(key).lower() != "format"}
    given = [str(value) for key, value in settings.items() if key not in others and value]
    name = given[0].strip().lower().replace("_", "-") if given else "table"
    if name not in FORMATS:
        raise ValueError(f"{given[0]!r} is not a format. {suggestion(name, FORMATS)}")
    return {**others, "format": name}


# Type checkers cannot follow a union that is built when the program runs.
if TYPE_CHECKING:
    AnyDataset = Dataset
else:
    AnyDataset = Annotated[
        functools.reduce(operator.or_, FORMATS.values()),
        Field(discriminator="format"),
        BeforeValidator(_with_format),
    ]
