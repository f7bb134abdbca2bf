"""The report: one page that needs no other file and runs no script."""

import base64
import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd
import yaml
from PIL import Image

from collabplex._core.atomic import write_text
from collabplex.output.figures.catalogue import FIGURES
from collabplex.output.report.bipartite_findings import bipartite_finding
from collabplex.output.report.cells import render
from collabplex.output.report.multiplex_findings import multiplex_finding
from collabplex.output.report.phrases import Tables
from collabplex.output.report.provenance import versions
from collabplex.output.report.scorecard import SCORECARD, scorecard_finding
from collabplex.output.report.tables import TABLES
from collabplex.output.report.warnings import (
    bipartite_warnings,
    dataset_warnings,
    multiplex_warnings,
)

# Figures are saved at 300 dots an inch; the page shows an inch as this many pixels.
PIXELS_PER_INCH = 125
FINDERS = {"multiplex": multiplex_finding, "bipartite": bipartite_finding}
WARNERS = {"multiplex": multiplex_warnings, "bipartite": bipartite_warnings}


class Picture(NamedTuple):
    """A figure, embedded."""

    name: str
    caption: str
    address: str
    width: int
    height: int


@dataclass(frozen=True)
class Results:
    """All that the page shows."""

    config: Mapping[str, Any]
    tables: Mapping[str, Tables]
    """By study and name."""
    figures: list[Path]
    summaries: Mapping[str, pd.DataFrame]
    checksums: pd.DataFrame
    scorecard: pd.DataFrame

    def titles(self, section: str) -> dict[str, str]:
        """The titles of the data sets, or of one study's networks."""
        return {name: entry["title"] or name for name, entry in self.config[section].items()}

    @property
    def config_text(self) -> str:
        """The effective config, as YAML."""
        return yaml.safe_dump(
            dict(self.config), sort_keys=False, allow_unicode=True, default_flow_style=None
        )


def write_report(results: Results, path: str | Path) -> None:
    """Write the page. Jinja escapes every name and label in it."""
    networks = [(study, *network) for study in FIGURES for network in results.titles(study).items()]
    summaries = {name: table.to_dict("records")[0] for name, table in results.summaries.items()}
    titles = results.titles("datasets")
    warnings = [WARNERS[study](results.tables[study], *named) for study, *named in networks]
    warnings += [
        dataset_warnings(summary, f"Data set {titles[name]}") for name, summary in summaries.items()
    ]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html").render(
        findings=[
            *(FINDERS[study](results.tables[study], *named) for study, *named in networks),
            *([scorecard_finding(results.scorecard)] if networks else []),
        ],
        warnings=[warning for warning in warnings if warning.sentences or warning.details],
        studies={study: _section(results, study) for study in FIGURES if results.config[study]},
        scorecard=[
            render(claims, shown, "reproduction.csv")
            for verdict, shown in SCORECARD.items()
            if networks
            and len(claims := results.scorecard[results.scorecard["verdict"] == verdict])
        ],
        datasets=[(titles[name], summary) for name, summary in summaries.items()],
        checksums=results.checksums.to_dict("records"),
        seed=results.config["seed"],
        versions=versions(),
        config=results.config_text,
    )
    write_text(page, path)


def _section(results: Results, study: str) -> dict[str, Any]:
    tables = [
        render(table, shown, f"{study}/tables/{name}.csv", results.titles(study))
        for name, shown in TABLES[study].items()
        if len(table := results.tables[study][name])
    ]
    figures = [
        _embedded(path, FIGURES[study][path.stem].caption)
        for path in results.figures
        if path.parts[-3] == study
    ]
    return {"tables": tables, "figures": figures}


def _embedded(path: Path, caption: str) -> Picture:
    with Image.open(path) as image:
        width, height = (side * PIXELS_PER_INCH // 300 for side in image.size)
        # A lower resolution and a palette keep the page small enough to mail.
        small = image.convert("RGB").resize(
            (image.width * 2 // 3, image.height * 2 // 3), Image.Resampling.BOX
        )
    packed = io.BytesIO()
    small.quantize(256, Image.Quantize.FASTOCTREE).save(packed, "png")
    address = "data:image/png;base64," + base64.b64encode(packed.getvalue()).decode()
    return Picture(path.stem, caption, address, width, height)
