"""Reading a config file so that each value stays as it was typed."""

import re
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import yaml

from collabplex.errors import CollabplexError

# A config that is pasted from a web page has no-break spaces as indents and after its colons.
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()
_SPACING = re.compile(rb"(?m)(?:^ *-|^|:)(?: |%b)+" % _NO_BREAK_SPACE)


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


def read_yaml(path: Path) -> Mapping[str, Any]:
    """Read a file of keys and values. A fault is reported with its line."""
    text = _SPACING.sub(lambda found: found[0].replace(_NO_BREAK_SPACE, b" "), path.read_bytes())
    try:
        settings = yaml.load(text, _TextLoader)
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
