"""Ready-made multiplexes, as the CoMuNe collection writes them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from collabplex.readers.base import Dataset
from collabplex.readers.folders import plain_name
from collabplex.settings.fields import InputPath

if TYPE_CHECKING:
    from collabplex.records import Records


COMPANION = re.compile(r"(?P<stem>.*?)_?(?P<role>layers|nodes|activity)\.(?:txt|csv|tsv)(?:\.\w+)?")
"""The name of a file that goes with an edge list."""


class EdgesDataset(Dataset):
    """A ready-made multiplex: lines of layer, node, node and an optional weight."""

    endings = (".edges", ".edgelist")
    file_kind = ".edges file"
    signature = rb"\A(\d+ \d+ \d+( [\d.e+-]+)?\r?\n){3}"
    memory_per_mb = 30

    format: Literal["edges"] = "edges"
    """The kind of source."""
    layer_names: InputPath | None = None
    """Lines of id and name. By default `X_layers.txt`, beside `X_multiplex.edges`."""
    node_names: InputPath | None = None
    """Lines of id and name. By default `X_nodes.txt`."""
    activity: InputPath | None = None
    """Lines of layer and node, which keep isolated nodes. By default `X_activity.txt`."""

    def wants(self, file: str) -> bool:
        return super().wants(file) or bool(COMPANION.fullmatch(plain_name(file)))

    def side_files(self) -> list[Path]:
        return list(self.companions().values())

    def companions(self) -> dict[str, Path]:
        """Find the files of `layers`, `nodes` and `activity`: as set, or beside the edge list."""
        found = {}
        for path in filter(Path.is_file, self.path):
            stem = re.sub(r"(_?multiplex)?\.\w+$", "", plain_name(path.name))
            for beside in sorted(path.parent.iterdir()):
                if (parts := COMPANION.fullmatch(beside.name.lower())) and parts["stem"] == stem:
                    found[parts["role"]] = beside
        given = {"layers": self.layer_names, "nodes": self.node_names, "activity": self.activity}
        return found | {role: path for role, path in given.items() if path}

    def read(self, threads: int = 1) -> "Records":
        from collabplex.readers.formats.edges.links import read_edges

        return read_edges(self)
