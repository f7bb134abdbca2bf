"""Write the reference pages from the code: `uv run python docs/generate.py`.

Each page has its own text above the line `MARK`, and all below that line is made here.
"""

import inspect
import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import collabplex
from collabplex.readers.base import Dataset
from collabplex.readers.formats import FORMATS
from collabplex.studies import STUDIES
from collabplex.workflow.config import Config

DOCS = Path(__file__).parent
MARK = "<!-- docs/generate.py makes the rest of this page from the code. -->"


def pages() -> dict[str, str]:
    """Give the text that each generated page should have."""
    makers = {"configuration.md": settings, "results.md": tables, "api.md": interface}
    return {
        name: "\n".join([(DOCS / name).read_text("utf-8").split(MARK)[0] + MARK, *make(), ""])
        for name, make in makers.items()
    }


def settings() -> Iterator[str]:
    """Describe each key of the config, from its schema."""
    schema = Config.model_json_schema()
    models = schema["$defs"]
    formats = {dataset.__name__: name for name, dataset in FORMATS.items()}

    def section(heading: str, model: dict[str, Any], place: str, skip: Any = ()) -> Iterator[str]:
        keys = {key: value for key, value in model["properties"].items() if key not in skip}
        yield f"\n## {heading}\n\n{model['description'].splitlines()[0]}"
        if keys:
            yield "\n| Key | Default | Meaning |\n|---|---|---|"
        inner = {}
        for key, setting in keys.items():
            named = re.findall(r"#/\$defs/(\w+)", json.dumps(setting))
            by_name = (
                ".NAME"
                if "patternProperties" in setting or "additionalProperties" in setting
                else ""
            )
            inner |= dict.fromkeys(named, f"{place}{key}{by_name}")
            # pydantic leaves out a description that only repeats that of the key's own model.
            meaning = setting.get("description") or models[named[0]]["description"]
            default = "required" if key in model.get("required", ()) else _default(setting)
            yield f"| `{key}` | {default} | {_cell(meaning)} |"
        if inner.keys() & formats:
            yield from section("`datasets.NAME`", common, "")
        for name, path in inner.items():
            if name in formats:
                own = f"`format: {formats[name]}`"
                yield from section(own, models[name], f"{path}.", Dataset.model_fields)
            else:
                yield from section(f"`{path}`", models[name], f"{path}.")

    table = models[FORMATS["table"].__name__]
    common = table | {
        "description": "A source of teams. Each format takes these keys, and then its own.",
        "properties": {key: table["properties"][key] for key in Dataset.model_fields},
    }
    yield from section("Top level", schema, "")


def tables() -> Iterator[str]:
    """Describe each study's tables, from their declarations."""
    for study in STUDIES.values():
        yield f"\n## Tables in `{study.name}/tables/`\n"
        yield "| Table | Content | Main columns | Drawn in Fig. |\n|---|---|---|---|"
        for name, table in study.tables.items():
            shown = [f"`{key}`" for key, column in table.columns.items() if column.heading]
            columns = "; ".join(filter(None, [", ".join(shown), table.further_columns]))
            figures = ", ".join(
                str(figure.number)
                for figure in study.figures.values()
                if name in (*figure.tables, *figure.optional_tables)
            )
            files = f"`{name}`, also `.tex`" if table.latex_columns else f"`{name}`"
            caption = _cell(table.caption).replace("*", r"\*")
            yield f"| {files} | {caption} | {columns} | {figures} |"


def interface() -> Iterator[str]:
    """Give the help of every public function and class."""
    for module in (collabplex, collabplex.plot):
        members = {name: getattr(module, name) for name in module.__all__}
        members = {name: member for name, member in members.items() if callable(member)}
        yield f"\n## `{module.__name__}`\n\n| Name | Purpose |\n|---|---|"
        prefix = module.__name__.removeprefix("collabplex").lstrip(".")
        for name, member in members.items():
            purpose = _cell(member.__doc__.split("\n")[0]).replace("*", r"\*")
            yield f"| [`{name}`](#{prefix}{name.lower()}) | {purpose} |"
        for name, member in members.items():
            yield f"\n### {prefix}{'.' if prefix else ''}{name}\n\n```text"
            if inspect.isfunction(member):
                yield f"{name}{_signature(member)}\n"
            yield f"{inspect.getdoc(member)}\n```"


def _signature(function: Any) -> str:
    """Give the arguments and their defaults. The help itself has the types."""
    empty = inspect.Parameter.empty
    arguments = [
        one.replace(annotation=empty) for one in inspect.signature(function).parameters.values()
    ]
    return textwrap.fill(str(inspect.Signature(arguments)), 80, subsequent_indent="    ")


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _default(setting: dict[str, Any]) -> str:
    default = setting.get("default")
    if default is None or default == [] or isinstance(default, dict):
        return ""
    return "`" + json.dumps(default).replace('"', "") + "`"


if __name__ == "__main__":
    for page, text in pages().items():
        (DOCS / page).write_text(text, "utf-8")
