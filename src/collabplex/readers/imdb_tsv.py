"""IMDb's non-commercial data sets: title.basics, title.principals and name.basics."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from collabplex.arrays import Ints
from collabplex.errors import CollabplexError, quoted
from collabplex.parallel import in_threads
from collabplex.readers.damage import Damage
from collabplex.readers.files import Source
from collabplex.readers.imdb import find_files, records_from_credits
from collabplex.readers.records import Records, label_rows, spellings_by_id
from collabplex.settings.datasets import ImdbTsvDataset

Result = TypeVar("Result")

TITLE_TYPES = {
    "film": ["movie"],
    "short": ["short"],
    "tv-film": ["tvMovie", "tvShort", "tvSpecial", "tvPilot"],
    "video": ["video"],
    "game": ["videoGame"],
    "series": ["tvSeries", "tvMiniSeries"],
    "episode": ["tvEpisode"],
}
PARTIAL_CASTS = (
    "These casts are partial: IMDb lists about ten principals and at most three genres for a "
    "title, so degrees are far below those of the full casts."
)


def read_imdb_tsv(dataset: ImdbTsvDataset, threads: int = 1) -> Records:
    """Titles with their principals. Each row of title.principals is a record."""
    files = find_files(
        dataset.path, ("title.basics", "title.principals", "name.basics"), "imdb-tsv"
    )
    for name in ("title.basics", "title.principals"):
        if name not in files:
            raise CollabplexError(f"{name}.tsv.gz is missing beside {next(iter(files.values()))}.")
    counts: Counter[str] = Counter()
    known, titles = _read_titles(files["title.basics"], dataset, threads, counts)
    wanted = _numbers(titles["id"])
    categories = pa.array(dataset.credits)

    def credits_in(rows: pa.Table) -> tuple[Ints, pa.ChunkedArray, Counter[str]]:
        counted = rows.filter(pc.is_in(rows["category"], categories))
        numbers = _numbers(counted["tconst"])
        title = _positions(wanted, numbers)
        unknown = int((_positions(known, numbers[title < 0]) < 0).sum())
        skipped = Counter(
            records=len(rows),
            skipped_credit_kind=len(rows) - len(counted),
            skipped_title_kind=int((title < 0).sum()) - unknown,
            skipped_unknown_title=unknown,
        )
        return title[title >= 0], counted["nconst"].filter(title >= 0), skipped

    damage = Damage(str(files["title.principals"]), counts)
    columns = ["tconst", "nconst", "category"]
    parts = list(_scan(files["title.principals"], columns, credits_in, threads, damage))
    for _, _, skipped in parts:
        counts.update(skipped)
    counts["records"] += damage.damaged
    ids = pa.chunked_array([chunk for part in parts for chunk in part[1].chunks], pa.string())
    people = ids.combine_chunks().dictionary_encode()
    names = _read_names(files.get("name.basics"), people.dictionary, threads, counts)

    genres = titles["genres"].combine_chunks()
    records = records_from_credits(
        titles,
        label_rows(
            pc.split_pattern(pc.if_else(pc.is_in(genres, pa.array(["\\N", ""])), None, genres), ",")
        ),
        np.concatenate([part[0] for part in parts]),
        spellings_by_id(people.dictionary, names),
        people.indices.to_numpy(),
        counts,
    )
    records.notes["members"] = PARTIAL_CASTS
    return records


def _read_titles(
    source: Source, dataset: ImdbTsvDataset, threads: int, counts: Counter[str]
) -> tuple[Ints, pa.Table]:
    """The numbers of all titles, and the titles of the wanted kinds; both in the numbers' order."""
    types = pa.array([name for kind in dataset.title_kinds for name in TITLE_TYPES[kind]])

    def titles_in(rows: pa.Table) -> tuple[Ints, pa.Table]:
        return _numbers(rows["tconst"]), rows.filter(pc.is_in(rows["titleType"], types))

    columns = ["tconst", "titleType", "startYear", "genres"]
    parts = list(
        _scan(source, columns, titles_in, threads, Damage(str(source), counts, "damaged_titles"))
    )
    titles = pa.concat_tables(part[1] for part in parts).rename_columns(
        ["id", "type", "year", "genres"]
    )
    first_of_each = np.unique(_numbers(titles["id"]), return_index=True)[1]
    return np.sort(np.concatenate([part[0] for part in parts])), titles.take(first_of_each)


def _read_names(
    source: Source | None, ids: pa.Array, threads: int, counts: Counter[str]
) -> pa.Array:
    if source is None:
        return pa.nulls(len(ids), pa.string())
    wanted = np.sort(_numbers(ids))

    def names_in(rows: pa.Table) -> pa.Table:
        return rows.filter(_positions(wanted, _numbers(rows["nconst"])) >= 0)

    damage = Damage(str(source), counts, "damaged_names")
    named = pa.concat_tables(_scan(source, ["nconst", "primaryName"], names_in, threads, damage))
    return (
        named["primaryName"]
        .combine_chunks()
        .take(pc.index_in(ids, named["nconst"].combine_chunks()))
    )


def _numbers(ids: pa.Array) -> Ints:
    """The number in each id, such as 1234 in tt0001234: far quicker to look up than text."""
    return np.asarray(pc.binary_slice(ids.cast(pa.binary()), 2, 20).cast(pa.int64()))


def _positions(ordered: Ints, numbers: Ints) -> Ints:
    """Where each number stands in `ordered`, or -1."""
    if not len(ordered):
        return np.full(len(numbers), -1)
    places = np.searchsorted(ordered, numbers).clip(max=len(ordered) - 1)
    return np.where(ordered[places] == numbers, places, -1)


def _scan(
    source: Source,
    columns: list[str],
    work: Callable[[pa.Table], Result],
    threads: int,
    damage: Damage,
) -> Iterator[Result]:
    """`work` on the sound rows of each block of the file."""
    blocks = source.blocks()
    line, _, first = next(blocks, b"").lstrip().partition(b"\n")
    header = line.decode("utf-8", "replace").strip().split("\t")
    if missing := [column for column in columns if column not in header]:
        raise CollabplexError(f"{source} has no column {missing[0]!r}, only {quoted(header)}.")
    parse = functools.partial(_parse, source, header, columns)

    def parse_and_work(block: bytes) -> tuple[Result, int, list[str]]:
        rows, damaged = parse(block)
        return work(rows), len(rows), damaged

    records = 0
    for result, sound, damaged in in_threads(
        parse_and_work, itertools.chain([first or b"\n"], blocks), threads
    ):
        for text in damaged:
            damage.note(repr(text[:60]), f"not {len(header)} fields that start with an id")
        records += sound + len(damaged)
        yield result
    damage.check(records)


def _parse(
    source: Source, header: list[str], columns: list[str], block: bytes
) -> tuple[pa.Table, list[str]]:
    damaged: list[str] = []

    def set_aside(row: csv.InvalidRow) -> str:
        if row.text.strip():
            damaged.append(row.text)
        return "skip"

    if not block.isascii():
        # One broken byte in a title must not cost the file; in an id, it costs its row.
        block = block.decode("utf-8", "replace").encode()
    try:
        rows = csv.read_csv(
            pa.BufferReader(block),
            csv.ReadOptions(column_names=header, use_threads=False, block_size=len(block) + 1),
            csv.ParseOptions(delimiter="\t", quote_char=False, invalid_row_handler=set_aside),
            csv.ConvertOptions(
                include_columns=columns, column_types=dict.fromkeys(columns, pa.string())
            ),
        )
    except pa.ArrowInvalid as error:
        raise CollabplexError(f"{source} is not text with tabs ({error}).") from None
    if damaged and not block.endswith(b"\n") and block.endswith(damaged[-1].encode()):
        raise CollabplexError(f"{source} is cut short in its last row.")
    for column in {"tconst", "nconst"} & set(columns):
        digits = pc.binary_slice(rows[column].cast(pa.binary()), 2, 20).cast(
            pa.string(), safe=False
        )
        sound = pc.and_(pc.ascii_is_decimal(digits), pc.less(pc.binary_length(digits), 18))
        if not pc.all(sound).as_py():
            damaged += rows[column].filter(pc.invert(sound)).to_pylist()
            rows = rows.filter(sound)
    return rows, damaged
