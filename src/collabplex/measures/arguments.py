"""Checking the arguments of the public measures by the same rules as the config's settings."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from collabplex.errors import CollabplexError


def checked(name: str, value: Any, kind: Any) -> Any:
    """Convert `value` to the type `kind`, or raise an error that names the argument."""
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ").rstrip(".")
        raise CollabplexError(f"`{name}` cannot be {value!r:.60}: {reason}") from None
