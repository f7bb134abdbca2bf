"""Checking settings, with errors of a line or two that name the key, the cause and the fix."""

import re
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from collabplex.errors import CollabplexError, suggestion


def validated(model: Any, settings: Any, folder: Path = Path(), name: str = "") -> Any:
    """Turn the settings into `model`, or raise an error that names each key at fault.

    Relative paths start from `folder`, and `name` is what the settings as a whole are called.
    """
    try:
        return TypeAdapter(model).validate_python(settings, context={"folder": folder})
    except ValidationError as error:
        raise CollabplexError(
            "\n".join(_explain(one, name) for one in error.errors()[:5])
        ) from None


def _explain(error: ErrorDetails, name: str) -> str:
    path = [part for part in error["loc"] if isinstance(part, str) and part[:1] != "["]
    if path[:1] == ["datasets"]:
        # pydantic puts the data set's format after its name.
        del path[2:3]
    key = ".".join([name, *path] if name else path)
    given, context = error["input"], error.get("ctx", {})
    match error["type"]:
        case "value_error":
            cause = str(context["error"])
        case "missing":
            cause = "this setting is required"
        case "literal_error":
            choices = re.findall("'(.*?)'", context["expected"])
            cause = f"{given!r} is not a choice. {suggestion(str(given), choices)}"
        case "model_type" | "model_attributes_type" | "dict_type":
            cause = f"expected `key: value` lines here, but got {_brief(given)}"
        case "too_short":
            cause = f"needs at least {context['min_length']} entries"
        case "too_long":
            cause = f"takes at most {context['max_length']} entries"
        case _:
            cause = f"{error['msg'].replace('Input should', 'should')}, but is {_brief(given)}"
    sentence = cause if cause.endswith((".", "?")) else f"{cause}."
    return f"{key}: {sentence}" if key else sentence


def _brief(value: Any) -> str:
    return "nothing" if value is None else f"{value!r:.60}"
