"""From YAML to settings, with errors of a line or two."""

import re
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from collabplex.config import Config
from collabplex.errors import CollabplexError, suggestion

Model = TypeVar("Model", bound=BaseModel)


class _TextLoader(yaml.SafeLoader):
    """Leaves scalars as typed: YAML would make 8 of `010`, 21.6 of `21.60` and false of `no`."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"the key {key.value!r} is given twice", problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_config(
    files: Sequence[Path], overrides: Mapping[str, Any] | None = None, folder: Path = Path()
) -> Config:
    """Read config files, each laid over the one before. Relative paths start from `folder`."""
    settings: dict[str, Any] = {}
    for layer in [*map(_read_yaml, files), overrides or {}]:
        settings = _merged(settings, layer)
    return validated(Config, settings, folder)


def validated(model: type[Model], settings: Any, folder: Path = Path()) -> Model:
    """The settings as `model`, or an error that names each key at fault."""
    try:
        return model.model_validate(settings, context={"folder": folder})
    except ValidationError as error:
        raise CollabplexError("\n".join(map(_explain, error.errors()[:5]))) from None


def _read_yaml(path: Path) -> Mapping[str, Any]:
    try:
        settings = yaml.load(path.read_bytes(), _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = (
            ' Put a pattern that starts with * in quotes: "*action*".'
            if "alias" in f"{error.context} {error.problem}"
            else ""
        )
        raise CollabplexError(f"{path}{line}: {error.problem}.{hint}") from None
    except yaml.YAMLError:
        raise CollabplexError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(settings, Mapping):
        raise CollabplexError(f"{path} must hold keys such as `datasets:` and `multiplex:`.")
    return settings


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(over, Mapping)):
        return over
    return {**base, **{key: _merged(base.get(key), value) for key, value in over.items()}}


def _explain(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str) and part[:1] != "[")
    given, context = error["input"], error.get("ctx", {})
    match error["type"]:
        case "value_error":
            cause = str(context["error"])
        case "missing":
            cause = "this setting is required"
        case "literal_error":
            choices = re.findall("'(.*?)'", context["expected"])
            cause = f"{given!r} is not a choice. {suggestion(str(given), choices)}"
        case "model_type" | "dict_type":
            cause = f"expected `key: value` lines here, but got {_brief(given)}"
        case "too_short":
            cause = f"needs at least {context['min_length']} entries"
        case "too_long":
            cause = f"takes at most {context['max_length']} entries"
        case _:
            cause = f"{error['msg'].replace('Input should', 'should')}, but is {_brief(given)}"
    return f"{key}: " * bool(key) + cause + "." * (cause[-1] not in ".?")


def _brief(value: Any) -> str:
    return "nothing" if value is None else f"{value!r:.60}"
