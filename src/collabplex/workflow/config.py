"""A whole study's config: from YAML to settings, with errors of a line or two."""

import re
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import ErrorDetails

from collabplex.errors import CollabplexError, suggestion
from collabplex.readers.formats import FORMATS, AnyDataset
from collabplex.settings.fields import Name, Settings
from collabplex.settings.networks import BipartiteStudy, MultiplexStudy
from collabplex.settings.simulation import Simulation


class Config(Settings):
    """A whole study."""

    seed: Annotated[int, Field(ge=0)] = 1
    """The seed of everything random."""
    datasets: dict[Name, AnyDataset] = {}
    """The sources, by name."""
    multiplex: dict[Name, MultiplexStudy] = {}
    """The multiplex networks, by name."""
    bipartite: dict[Name, BipartiteStudy] = {}
    """The bipartite networks, by name."""
    simulation: Simulation = Simulation()
    """The size of the simulations."""

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for study in ("multiplex", "bipartite"):
            marks = [network.published_as for network in getattr(self, study).values()]
            for name, network in getattr(self, study).items():
                if network.published_as and marks.count(network.published_as) > 1:
                    raise ValueError(
                        f"{study}: two networks are `published_as: {network.published_as}`"
                    )
                if network.dataset not in self.datasets:
                    raise ValueError(
                        f"{study}.{name}.dataset: {network.dataset!r} is not under `datasets`. "
                        + suggestion(network.dataset, self.datasets)
                    )
                if study == "bipartite" and self.datasets[network.dataset].format == "edges":
                    raise ValueError(f"bipartite.{name}: an edge list has links but no teams")
        return self


class _TextLoader(yaml.SafeLoader):
    """Leaves scalars as typed: YAML would make 8 of `010`, 21.6 of `21.60` and false of `no`."""

    yaml_implicit_resolvers = {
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
    config: Config = validated(Config, settings, folder)
    return config


def validated(model: Any, settings: Any, folder: Path = Path()) -> Any:
    """The settings as `model`, or an error that names each key at fault."""
    try:
        return TypeAdapter(model).validate_python(settings, context={"folder": folder})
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
    path = [part for part in error["loc"] if isinstance(part, str) and part[:1] != "["]
    if path[:1] == ["datasets"] and path[2:3] and path[2] in FORMATS:
        del path[2]
    key = ".".join(path)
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
    return f"{key}: " * bool(key) + cause + "." * (cause[-1] not in ".?")


def _brief(value: Any) -> str:
    return "nothing" if value is None else f"{value!r:.60}"
