"""A multiplex for other tools: a table of people, GraphML, and muxViz's edge list."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd
import pyarrow as pa

from collabplex._core.arrays import Ints
from collabplex._core.atomic import atomic_write
from collabplex.networks.graph import degrees, links
from collabplex.networks.multiplex import LayeredTeams, Multiplex
from collabplex.output.tables import write_table

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export_multiplex(
    layered: LayeredTeams, people: pa.Table, communities: pd.DataFrame, folder: str | Path
) -> None:
    """Write all three forms into `folder`, named after it. Nodes and communities count from 1.

    `communities` has each node's `community` on each `layer`, in the order of both.
    """
    nodes = layered.people()
    export = _Export(
        layered.multiplex(),
        people["name"].take(nodes).to_pylist(),
        people["key"].take(nodes).to_pylist(),
        communities["community"].to_numpy().reshape(len(layered.names), -1) + 1,
    )
    active = layered.activity()[:, nodes]
    name = Path(folder).name
    with atomic_write(folder) as draft:
        draft.mkdir(parents=True, exist_ok=True)
        write_table(export.table().assign(active=active.ravel()), draft / "people.csv")
        _write(draft / f"{name}.graphml", export.graphml())
        _write(draft / f"{name}_multiplex.edges", export.link_lines("{layer} %d %d 1\n"))
        _write_names(draft / f"{name}_layers.txt", "layer", layered.names)
        _write_names(draft / f"{name}_nodes.txt", "node", export.names)
        _write(draft / f"{name}_activity.txt", _formatted("%d %d\n", np.argwhere(active) + 1))


@dataclass(frozen=True)
class _Export:
    multiplex: Multiplex
    names: list[str]
    keys: list[str]
    communities: Ints

    def table(self) -> pd.DataFrame:
        people = {"node": np.arange(len(self.names)) + 1, "name": self.names, "key": self.keys}
        return pd.concat(
            pd.DataFrame(
                {**people, "layer": layer, "degree": degrees(graph), "community": community}
            )
            for (layer, graph), community in zip(
                self.multiplex.layers.items(), self.communities, strict=True
            )
        )

    def link_lines(self, template: str) -> Iterator[str]:
        for number, (name, graph) in enumerate(self.multiplex.layers.items(), 1):
            line = template.format(layer=number, name=_as_xml(name).replace("%", "%%"))
            yield from _formatted(line, links(graph) + 1)

    def graphml(self) -> Iterator[str]:
        """Streamed, since networkx would hold a large network's links in gigabytes."""
        yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        keys = [("name", "node", "name", "string"), ("layer", "edge", "layer", "string")]
        keys += [
            (f"c{i}", "node", f"community {name}", "int")
            for i, name in enumerate(self.multiplex.layers)
        ]
        for key, scope, name, kind in keys:
            named = quoteattr(_NOT_XML.sub("", name))
            yield f'<key id="{key}" for="{scope}" attr.name={named} attr.type="{kind}"/>\n'
        yield '<graph edgedefault="undirected">\n'
        for node, (name, own) in enumerate(
            zip(self.names, self.communities.T.tolist(), strict=True), 1
        ):
            data = "".join(
                f'<data key="c{i}">{community}</data>' for i, community in enumerate(own)
            )
            yield f'<node id="{node}"><data key="name">{_as_xml(name)}</data>{data}</node>\n'
        yield from self.link_lines(
            '<edge source="%d" target="%d"><data key="layer">{name}</data></edge>\n'
        )
        yield "</graph>\n</graphml>\n"


def _as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _formatted(line: str, rows: Ints) -> Iterator[str]:
    for start in range(0, len(rows), 100_000):
        part = rows[start : start + 100_000]
        yield line * len(part) % tuple(part.ravel().tolist())


def _write(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


def _write_names(path: Path, kind: str, names: Sequence[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = enumerate((" ".join(name.split()) for name in names), 1)
        csv.writer(file, delimiter=" ", lineterminator="\n").writerows(
            [(f"{kind}ID", f"{kind}Label"), *rows]
        )
