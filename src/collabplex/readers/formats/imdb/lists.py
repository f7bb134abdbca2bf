"""IMDb's plain-text lists: actors, actresses, genres and movies."""

import functools
import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints, Mask
from collabplex._core.parallel import map_in_threads
from collabplex.errors import CollabplexError
from collabplex.readers.damage import Damage
from collabplex.readers.files import Source
from collabplex.readers.formats.imdb import ImdbListsDataset
from collabplex.readers.formats.imdb.credits import find_files, records_from_credits
from collabplex.readers.formats.imdb.list_lines import Lines, cut_lines, data_blocks
from collabplex.records import LABELS, Records, spellings_by_id

CASTS = ("actors.list", "actresses.list")
# What follows a title: (1999/II) (TV) {episode} {{SUSPENDED}}
_KEY = (
    r"\((?P<year>[\d?]{4})(?:/[IVXLC]+)?\)(?: \((?P<tag>TV|VG|V|mini)\))?"
    r"(?P<episode> \{[^{].*?\})?(?P<suspended> ?\{\{SUSPENDED\}\})?$"
)
_NO_NAME = "this credit has no sound name above it"
_KINDS_BY_TAG = {"TV": "tv-film", "V": "video", "VG": "game"}


class _Credits(NamedTuple):
    """The credits of a block that are not ruled out by their own line."""

    names: pa.Array
    """The names that start a line. A name is null if its line is damaged."""
    person: Ints
    """Each credit's place in `names`, or -1 for the last name of the block before."""
    keys: pa.Array
    counts: Counter[str]
    damaged: list[str]


def read_imdb_lists(dataset: ImdbListsDataset, threads: int = 1) -> Records:
    """Read titles with their casts. Each credit is a record, and names keep their numerals."""
    files = find_files(dataset)
    casts = [name for name in CASTS if name in files]
    listed_one_by_one = all(
        file.path in dataset.path and not file.member for file in files.values()
    )
    if len(casts) < (1 if listed_one_by_one else 2):
        missing = next(name for name in CASTS if name not in files)
        raise CollabplexError(
            f"{missing}.gz is missing in {dataset.path[0]}. To do without it, list the other "
            "files under `path`."
        )
    counts: Counter[str] = Counter()
    read = functools.partial(_credits_in, dataset)
    blocks = [list(map_in_threads(read, data_blocks(files[name], name), threads)) for name in casts]
    names, person, keys, title = _joined(blocks)
    genres = _values_by_title(files, "genres.list", keys, threads, counts)
    facts = pc.extract_regex(keys, _KEY)

    has_name = np.array(names.is_valid())[person]
    wanted = has_name & np.array(facts.is_valid())[title]
    start = 0
    for name, own_blocks in zip(casts, blocks, strict=True):
        damage = Damage(str(files[name]), counts)
        for block in own_blocks:
            counts.update(block.counts)
            for line in block.damaged:
                damage.note(repr(line), "no tab and title follow this name")
            for credit in start + np.flatnonzero(~wanted[start : start + len(block.person)]):
                cause = "a title needs its year" if has_name[credit] else _NO_NAME
                damage.note(repr(keys[title[credit]].as_py()), cause)
            start += len(block.person)
        damage.check(sum(block.counts["records"] for block in own_blocks))

    suspended = np.array(pc.fill_null(pc.not_equal(pc.struct_field(facts, "suspended"), ""), False))
    for reason, unwanted in (
        ("title_kind", ~np.isin(_kinds(keys, facts, genres), dataset.title_kinds)),
        ("suspended", suspended & (not dataset.suspended)),
    ):
        counts[f"skipped_{reason}"] += int((wanted & unwanted[title]).sum())
        wanted &= ~unwanted[title]
    years = _years(facts, _values_by_title(files, "movies.list", keys, threads, counts))
    credited = np.bincount(person[wanted], minlength=len(names)) > 0
    names, person = names.filter(credited), (np.cumsum(credited) - 1)[person[wanted]]
    titles = pa.table({"id": keys, "year": years})
    source, people = files.get("movies.list", files[casts[0]]), spellings_by_id(names, names)
    records = records_from_credits(source, titles, genres, title[wanted], people, person, counts)
    if "genres.list" not in files:
        records.notes["labels"] = "There are no genres, since genres.list.gz was not given."
    return records


def _joined(casts: list[list[_Credits]]) -> tuple[pa.Array, Ints, pa.Array, Ints]:
    """Join all blocks. Give the names with each credit's place, and likewise the titles' keys."""
    names, people, keys = [], [np.empty(0, np.int32)], []
    for blocks in casts:
        # Credits above a list's first name belong to no one.
        names.append(pa.nulls(1, pa.string()))
        for block in blocks:
            people.append(block.person + sum(map(len, names)))
            names.append(block.names)
            keys.append(block.keys)
    titles = pa.chunked_array(keys, pa.string()).dictionary_encode().combine_chunks()
    person, title = np.concatenate(people), titles.indices.to_numpy()
    return pa.concat_arrays(names), person, titles.dictionary, title


def _credits_in(dataset: ImdbListsDataset, block: bytes) -> _Credits:
    """Read the credits in one block of a cast list."""
    lines = cut_lines(block)
    starts_person, has_title = lines.head_end > lines.start, lines.value_end > lines.value_start
    heads = lines.texts(lines.start[starts_person], lines.head_end[starts_person])
    counts = Counter(records=len(has_title))
    kept = has_title.copy()
    if not {"series", "episode"} & set(dataset.title_kinds):
        # Television makes up over half of all credits, and its titles start with a quote.
        kept[has_title] = lines.text[lines.value_start[has_title]] != ord('"')
        counts["skipped_title_kind"] = int(has_title.sum() - kept.sum())
    skipped = _has_note(lines, kept, dataset.skip_notes)
    counts["skipped_credit_kind"] = int(skipped.sum())
    kept &= ~skipped
    return _Credits(
        pc.if_else(has_title[starts_person], heads, None),
        (np.cumsum(starts_person, dtype=np.int32) - 1)[kept],
        lines.texts(lines.value_start[kept], lines.value_end[kept]),
        counts,
        heads.filter(~has_title[starts_person]).to_pylist(),
    )


def _has_note(lines: Lines, among: Mask, notes: list[str]) -> Mask:
    """Mark the lines, `among` those given, with a note that starts like one of `notes`."""
    if not notes:
        return np.zeros_like(among)
    found = among & (lines.notes_end > lines.value_end)
    pattern = r"(?i) \((" + "|".join(re.escape(note.strip("()")) for note in notes) + ")"
    texts = lines.texts(lines.value_end[found], lines.notes_end[found])
    found[found] = np.array(pc.match_substring_regex(texts, pattern))
    return found


def _values_by_title(
    files: dict[str, Source], name: str, keys: pa.Array, threads: int, counts: Counter[str]
) -> pa.Table:
    """Read the genres or the years of the titles with these keys, as a table of labels."""
    if name not in files:
        return LABELS.empty_table()

    def pairs_in(block: bytes) -> pa.Table:
        lines = cut_lines(block)
        key, value = (lines.start, lines.head_end), (lines.value_start, lines.value_end)
        return pa.table({"key": lines.texts(*key), "value": lines.texts(*value)})

    table = pa.concat_tables(map_in_threads(pairs_in, data_blocks(files[name], name), threads))
    sound = pc.not_equal(table["value"], "")
    damage = Damage(str(files[name]), counts, f"damaged_{name.removesuffix('.list')}")
    for key in table["key"].filter(pc.invert(sound)).to_pylist():
        damage.note(repr(key), "no tab and value follow this title")
    damage.check(len(table))
    labels = pa.table({"team": pc.index_in(table["key"], keys), "label": table["value"]})
    return labels.filter(sound).drop_null()


def _kinds(keys: pa.Array, facts: pa.Array, genres: pa.Table) -> np.ndarray:
    """Give each title's kind, as `title_kinds` names them."""

    def holds(field: str, value: str) -> Mask:
        return np.array(pc.fill_null(pc.equal(pc.struct_field(facts, field), value), False))

    kinds = np.full(len(keys), "film", "U7")
    kinds[genres.filter(pc.equal(genres["label"], "Short"))["team"].to_numpy()] = "short"
    for tag, kind in _KINDS_BY_TAG.items():
        kinds[holds("tag", tag)] = kind
    on_television = np.array(pc.starts_with(keys, '"'))
    kinds[on_television] = "series"
    kinds[on_television & ~holds("episode", "")] = "episode"
    return kinds


def _years(facts: pa.Array, listed: pa.Table) -> pa.Array:
    """Give each title's year: from movies.list if possible, as an episode's key has its series'."""
    listed = listed.filter(pc.invert(pc.starts_with(listed["label"], "?")))
    rows = np.full(len(facts), -1)
    rows[listed["team"].to_numpy()] = np.arange(len(listed))
    years = listed["label"].combine_chunks().take(pa.array(rows, mask=rows < 0))
    return pc.coalesce(pc.utf8_slice_codeunits(years, 0, 4), pc.struct_field(facts, "year"))
