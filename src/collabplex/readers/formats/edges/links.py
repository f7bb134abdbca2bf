"""Ready-made multiplexes, as muxViz and the CoMuNe collection write them."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex.errors import CollabplexError
from collabplex.readers.damage import Damage
from collabplex.readers.files import Source
from collabplex.readers.formats.edges import COMPANION, EdgesDataset
from collabplex.records import LABELS, MEMBERS, TEAMS, Records, spellings_by_id
from collabplex.teams import label_key

ONLY_LINKS = "An edge list has links but no teams or dates."
_HEADER_WORDS = re.compile(r"(?i)^\W*(layer|node|source|from|id\b|target|weight)")
_NODE_WORDS = re.compile(r"(?i)node|source|target|from|label|name|actor")


def read_edges(dataset: EdgesDataset) -> Records:
    """Each link as an undated team of two, labelled by its layer. Weights are ignored."""
    lists, companions = _find_files(dataset)
    counts: Counter[str] = Counter()
    tables = [_read_rows(file, 3, counts) for file in lists]
    if "activity" in companions:
        solo = _read_rows(companions["activity"], 2, counts)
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
    node_names = _read_names(companions.get("nodes"))
    layers = rows["layer"].combine_chunks().dictionary_encode()
    layer_ids = layers.dictionary.to_pylist()
    layer_names = _name_layers(layer_ids, companions.get("layers"))
    shown = pa.array(map(node_names.get, nodes.dictionary.to_pylist()), pa.string())
    return Records(
        pa.table([ids.take(first), pa.nulls(len(teams)), np.zeros_like(teams)], schema=TEAMS),
        spellings_by_id(nodes.dictionary, shown),
        pa.table([np.concatenate([teams, teams[is_link]]), nodes.indices], schema=MEMBERS),
        pa.table([teams, pa.array(layer_names).take(layers.indices)], schema=LABELS),
        dict(counts),
        {"links": ONLY_LINKS},
        # By id, with 2 before 10.
        [
            name
            for *_, name in sorted(zip(map(len, layer_ids), layer_ids, layer_names, strict=True))
        ],
    )


def _find_files(dataset: EdgesDataset) -> tuple[list[Source], dict[str, Source]]:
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


def _lines(source: Source) -> Iterator[pa.Array]:
    """Blocks of trimmed lines, without blank ones and comments."""
    with source.text() as text:
        all_lines = source.lines(text)
        while block := list(itertools.islice(all_lines, 200_000)):
            lines = pc.utf8_trim(pa.array(block, pa.string()), " \t\r\n\u00a0,;")
            yield lines.filter(pc.match_substring_regex(lines, "^[^#%]"))


def _separator(lines: list[str], width: int) -> str | None:
    """What most lines are split by; None for white space."""
    for separator in "\t;,":
        if 2 * sum(line.count(separator) >= width - 1 for line in lines) > len(lines):
            return separator
    return None


def _read_rows(source: Source, width: int, counts: Counter[str]) -> pa.Table:
    """The first `width` fields of each line, as layer and nodes. One more may follow."""
    names = ["layer", "a", "b"][:width]
    tables, separator = [pa.schema(dict.fromkeys(names, pa.string())).empty_table()], None
    damage, records = Damage(str(source), counts), 0
    for number, lines in enumerate(_lines(source)):
        if number == 0:
            start = lines[:100].to_pylist()
            separator = _separator(start, width)
            headers = [i for i, line in enumerate(start) if _is_header(line)]
            lines = lines[headers[0] + 1 if headers else 0 :]
        if separator and pc.any(pc.match_substring(lines, '"')).as_py():
            fields = pa.array(
                csv.reader(lines.to_pylist(), delimiter=separator, skipinitialspace=True)
            )
        else:
            fields = (
                pc.split_pattern(lines, separator) if separator else pc.utf8_split_whitespace(lines)
            )
        lengths = pc.list_value_length(fields).to_numpy()
        sound = (lengths == width) | (lengths == width + 1)
        columns = [
            pc.utf8_trim(pc.list_element(fields.filter(sound), i), ' "') for i in range(width)
        ]
        filled = np.logical_and.reduce(
            [np.array(pc.match_substring_regex(c, r"[\pL\pN]")) for c in columns]
        )
        sound[sound] = filled
        for line in lines.filter(~sound).to_pylist():
            damage.note(
                repr(line[:60]),
                "expected layer, node" + ", node and perhaps a weight" * (width == 3),
            )
        tables.append(pa.table(columns, names).filter(filled))
        records += len(lines)
    damage.check(records)
    counts["records"] += records
    return pa.concat_tables(tables)


def _is_header(line: str) -> bool:
    first, *others = re.split(r"[\s,;]+", line.replace('"', ""))
    numbered = re.search(r"\d", first) and "layer" not in " ".join(others).lower()
    if not _HEADER_WORDS.match(first) or numbered or not others:
        return False
    misplaced = re.search("(?i)source|from|target|weight", first) or re.search(
        "(?i)weight|layer(?!.?(label|name))", " ".join(others[:2])
    )
    if misplaced and not any(field.isdigit() for field in others):
        raise CollabplexError(f"The header {line!r} must read layer, node, node: in that order.")
    return bool(_NODE_WORDS.search(" ".join(others))) or not re.search(r"\d", line)


def _read_names(source: Source | None) -> dict[str, str]:
    """{id: name}. A name may hold spaces unless the header has further columns."""
    lines = [line for block in _lines(source) for line in block.to_pylist()] if source else []
    headers = [i for i, line in enumerate(lines[:100]) if _is_header(line)]
    header, lines = (lines[headers[0]], lines[headers[0] + 1 :]) if headers else ("", lines)
    separator = _separator([header] if header else lines[:100], 2)
    rows = csv.reader(lines, delimiter=separator or " ", skipinitialspace=True)
    last = 2 if separator or len(header.split()) > 2 else None
    return {row[0].strip(): " ".join(row[1:last]).strip() for row in rows if len(row) > 1}


def _name_layers(ids: list[str], source: Source | None) -> list[str]:
    """Layers that share a name get their ids too, or they would merge."""
    known = _read_names(source)
    names = [known.get(layer) or layer for layer in ids]
    uses = Counter(map(label_key, names))
    return [
        name if uses[label_key(name)] == 1 else f"{name} ({layer})"
        for layer, name in zip(ids, names, strict=True)
    ]
