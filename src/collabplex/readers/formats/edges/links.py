"""Turning the links of a ready-made multiplex into records."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex.errors import CollabplexError
from collabplex.readers.files import Source
from collabplex.readers.formats.edges import COMPANION, EdgesDataset
from collabplex.readers.formats.edges.lines import read_fields, read_names
from collabplex.records import LABELS, MEMBERS, TEAMS, Records, spellings_by_id
from collabplex.teams import label_key

ONLY_LINKS = "An edge list has links but no teams or dates."


def read_edges(dataset: EdgesDataset) -> Records:
    """Read each link as an undated team of two, labelled by its layer. Weights are ignored."""
    lists, companions = _find_files(dataset)
    counts: Counter[str] = Counter()
    tables = [read_fields(file, ["layer", "a", "b"], counts) for file in lists]
    if "activity" in companions:
        solo = read_fields(companions["activity"], ["layer", "a"], counts)
        tables.append(solo.append_column("b", solo["a"]))
    rows = pa.concat_tables(tables)
    if not len(rows):
        raise CollabplexError(f"{lists[0]} holds no links.")
    ends = [pc.min_element_wise(rows["a"], rows["b"]), pc.max_element_wise(rows["a"], rows["b"])]
    ids = pc.binary_join_element_wise(rows["layer"], *ends, " ").combine_chunks()
    first = np.unique(ids.dictionary_encode().indices.to_numpy(), return_index=True)[1]
    counts["skipped_duplicate"] = len(rows) - len(first)
    rows, teams = rows.take(first), np.arange(len(first))

    is_link = np.array(pc.not_equal(rows["a"], rows["b"]))
    nodes = pa.concat_arrays(
        [*rows["a"].chunks, *rows["b"].filter(is_link).chunks]
    ).dictionary_encode()
    node_names = read_names(companions.get("nodes"))
    layers = rows["layer"].combine_chunks().dictionary_encode()
    layer_ids = layers.dictionary.to_pylist()
    layer_names = _name_layers(layer_ids, companions.get("layers"))
    # Layers are ordered by id, and shorter ids come first so that 2 stands before 10.
    by_id = sorted(zip(map(len, layer_ids), layer_ids, layer_names, strict=True))
    label_order = [name for _, _, name in by_id]
    shown = pa.array(map(node_names.get, nodes.dictionary.to_pylist()), pa.string())
    return Records(
        pa.table([ids.take(first), pa.nulls(len(teams)), np.zeros_like(teams)], schema=TEAMS),
        spellings_by_id(nodes.dictionary, shown),
        pa.table([np.concatenate([teams, teams[is_link]]), nodes.indices], schema=MEMBERS),
        pa.table([teams, pa.array(layer_names).take(layers.indices)], schema=LABELS),
        dict(counts),
        {"links": ONLY_LINKS},
        label_order,
    )


def _find_files(dataset: EdgesDataset) -> tuple[list[Source], dict[str, Source]]:
    """Find the edge lists, and the files that go with them by their role."""
    lists, companions = [], {}
    for file in dataset.sources():
        if parts := COMPANION.fullmatch(file.name):
            companions[parts["role"]] = file
        else:
            lists.append(file)
    if not lists or (
        len(lists) > 1 and any(file.path not in dataset.path or file.member for file in lists)
    ):
        raise CollabplexError(
            f"{dataset.path[0]} holds {len(lists)} .edges files. Name the one to read under `path`."
        )
    return lists, companions | {role: Source(path) for role, path in dataset.companions().items()}


def _name_layers(ids: list[str], source: Source | None) -> list[str]:
    """Name the layers. Those that share a name get their ids too, or they would merge."""
    known = read_names(source)
    names = [known.get(layer) or layer for layer in ids]
    uses = Counter(map(label_key, names))
    return [
        name if uses[label_key(name)] == 1 else f"{name} ({layer})"
        for layer, name in zip(ids, names, strict=True)
    ]
