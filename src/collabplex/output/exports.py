"""A multiplex for other tools: a table of people, GraphML, and an edge list with its names."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd

from collabplex._core.arrays import Ints
from collabplex._core.atomic import write_text
from collabplex.networks.graph import links
from collabplex.networks.multiplex import Multiplex
from collabplex.output.tables import write_table

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ROWS_AT_ONCE = 100_000


def write_exports(
    multiplex: Multiplex, people: pd.DataFrame, paths: Mapping[str, str | Path]
) -> None:
    """Write each of the study's `exports` to its path. `people` is the table of `list_people`."""
    names = list(map(str, multiplex.people["name"].tolist()))
    communities = people["community"].to_numpy().reshape(len(multiplex.layers), -1)
    write_table(people, paths["people"])
    write_text(_graphml(multiplex, names, communities), paths["graphml"])
    write_text(_link_lines(multiplex, "{layer} %d %d 1\n"), paths["links"])
    write_text(_name_lines("layer", multiplex.layers), paths["layers"])
    write_text(_name_lines("node", names), paths["nodes"])
    write_text(_formatted("%d %d\n", np.argwhere(multiplex.activity) + 1), paths["activity"])


def _link_lines(multiplex: Multiplex, template: str) -> Iterator[str]:
    """Fill `template` for each link, with the `layer`'s number or `name`, and the two nodes."""
    for number, (name, graph) in enumerate(multiplex.layers.items(), 1):
        line = template.format(layer=number, name=_as_xml(name).replace("%", "%%"))
        yield from _formatted(line, links(graph) + 1)


def _graphml(multiplex: Multiplex, names: list[str], communities: Ints) -> Iterator[str]:
    """Give GraphML piece by piece, since networkx would hold a large network in gigabytes."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    keys = [("name", "node", "name", "string"), ("layer", "edge", "layer", "string")]
    keys += [
        (f"c{i}", "node", f"community {name}", "int") for i, name in enumerate(multiplex.layers)
    ]
    for key, scope, name, kind in keys:
        named = quoteattr(_NOT_XML.sub("", name))
        yield f'<key id="{key}" for="{scope}" attr.name={named} attr.type="{kind}"/>\n'
    yield '<graph edgedefault="undirected">\n'
    for node, (name, own) in enumerate(zip(names, communities.T.tolist(), strict=True), 1):
        data = "".join(f'<data key="c{i}">{community}</data>' for i, community in enumerate(own))
        yield f'<node id="{node}"><data key="name">{_as_xml(name)}</data>{data}</node>\n'
    yield from _link_lines(
        multiplex, '<edge source="%d" target="%d"><data key="layer">{name}</data></edge>\n'
    )
    yield "</graph>\n</graphml>\n"


def _as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _formatted(line: str, rows: Ints) -> Iterator[str]:
    """Fill `line` with each row of numbers, many rows at a time."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = rows[start : start + _ROWS_AT_ONCE]
        yield line * len(part) % tuple(part.ravel().tolist())


def _name_lines(kind: str, names: Iterable[str]) -> str:
    text = io.StringIO()
    rows = enumerate((" ".join(name.split()) for name in names), 1)
    csv.writer(text, delimiter=" ", lineterminator="\n").writerows(
        [(f"{kind}ID", f"{kind}Label"), *rows]
    )
    return text.getvalue()
