"""docs/configuration.md, made from the settings' JSON schema.

uv run python -m collabplex.settings.reference > docs/configuration.md
"""

import json
from typing import Any

from collabplex.workflow.config import Config

INTRODUCTION = """\
# Configuration

<!-- Made by `python -m collabplex.settings.reference`. Edit the settings' docstrings instead. -->

A run uses the files after `--configfile`, each laid over the one before; or else `config.yaml` in
the working directory (`-d`); or else the default study. Your config replaces the default one. Its
relative paths, and `results/`, are in the working directory. `--config seed=2` sets single keys.

Unknown keys are errors. Keys and choices take any letter case, a key without a value has its
default, and a single value stands for a list of one. Values stay as typed: `010`, `21.60` and `no`
are text where text is expected. Put a pattern that starts with `*` in quotes. The names of data
sets and networks take ASCII letters, digits, `_` and `-`; layer names and titles are free text.
"""
SECTIONS = {
    "Config": "Top level",
    "TableDataset": "`datasets.NAME`, `format: table`",
    "Columns": "`datasets.NAME.columns`",
    "ApsDataset": "`format: aps`",
    "ImdbListsDataset": "`format: imdb-lists`",
    "ImdbTsvDataset": "`format: imdb-tsv`",
    "ArxivDataset": "`format: arxiv`",
    "OpenAlexDataset": "`format: openalex`",
    "EdgesDataset": "`format: edges`",
    "MultiplexStudy": "`multiplex.NAME`",
    "Selection": "`multiplex.NAME.layers.LAYER`",
    "BipartiteStudy": "`bipartite.NAME`",
    "BipartiteModels": "`bipartite.NAME.models`",
    "FitRanges": "`bipartite.NAME.fits`",
    "Simulation": "`simulation`",
    "DensityMap": "`simulation.map`",
    "Recovery": "`simulation.recovery`",
}
OF_EVERY_FORMAT = ("path", "title", "names", "aliases", "roster", "format")


def reference() -> str:
    """The page, as Markdown."""
    schema = Config.model_json_schema()
    models = {"Config": schema, **schema["$defs"]}
    lines = [INTRODUCTION]
    for name in [*SECTIONS, *(name for name in models if name not in SECTIONS)]:
        model, heading = models[name], SECTIONS.get(name, name)
        keys, described = model["properties"], model["description"]
        if heading.startswith("`format"):
            keys = {key: value for key, value in keys.items() if key not in OF_EVERY_FORMAT}
            described += (
                " It takes `path`, `title`, `names`, `aliases` and `roster` as a table does."
            )
        lines += [
            f"## {heading}\n",
            f"{described}\n",
            "| Key | Default | Meaning |",
            "|---|---|---|",
        ]
        for key, setting in keys.items():
            default = "required" if key in model.get("required", ()) else _default(setting)
            # pydantic leaves out a description that only repeats that of the key's own model.
            text = (
                setting.get("description") or models[setting["$ref"].split("/")[-1]]["description"]
            )
            meaning = " ".join(text.split()).replace("|", r"\|")
            lines.append(f"| `{key}` | {default} | {meaning} |")
        lines.append("")
    return "\n".join(lines)


def _default(setting: dict[str, Any]) -> str:
    default = setting.get("default")
    if default is None or default == [] or isinstance(default, dict):
        return ""
    return "`" + json.dumps(default).replace('"', "") + "`"


if __name__ == "__main__":
    print(reference(), end="")
