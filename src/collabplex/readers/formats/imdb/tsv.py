"""IMDb's non-commercial data sets: title.basics, title.principals and name.basics."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints
from collabplex.errors import CollabplexError
from collabplex.readers.damage import Damage
from collabplex.readers.files import Source
from collabplex.readers.formats.imdb import ImdbTsvDataset
from collabplex.readers.formats.imdb.credits import find_files, records_from_credits
from collabplex.readers.formats.imdb.tsv_rows import is_among, scan, unquoted
from collabplex.records import Records, label_rows, spellings_by_id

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
    """Read titles with their principals. Each row of title.principals is a record."""
    files = find_files(dataset)
    for name in ("title.basics", "title.principals"):
        if name not in files:
            raise CollabplexError(f"{name}.tsv.gz is missing beside {next(iter(files.values()))}.")
    counts: Counter[str] = Counter()
    known, titles = _read_titles(files["title.basics"], dataset, threads, counts)
    wanted = _numbers(titles["tconst"])

    def credits_in(rows: pa.Table) -> tuple[Ints, pa.ChunkedArray, Counter[str]]:
        counted = rows.filter(is_among(rows["category"], dataset.credits))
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
    parts = list(scan(files["title.principals"], columns, credits_in, threads, damage))
    for _, _, skipped in parts:
        counts.update(skipped)
    counts["records"] += damage.damaged
    ids = pa.chunked_array([chunk for part in parts for chunk in part[1].chunks], pa.string())
    people = ids.combine_chunks().dictionary_encode()
    names = _read_names(files.get("name.basics"), people.dictionary, threads, counts)

    genres = unquoted(titles["genres"]).combine_chunks()
    genres = pc.if_else(pc.is_in(genres, pa.array(["\\N", "NA", ""])), None, genres)
    records = records_from_credits(
        files["title.basics"],
        pa.table({"id": titles["tconst"], "year": unquoted(titles["startYear"])}),
        label_rows(pc.split_pattern(genres, ",")),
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
    """Give the numbers of all titles, and a table of the wanted ones, both sorted by number."""
    types = [name for kind in dataset.title_kinds for name in TITLE_TYPES[kind]]

    def titles_in(rows: pa.Table) -> tuple[Ints, pa.Table]:
        return _numbers(rows["tconst"]), rows.filter(is_among(rows["titleType"], types))

    columns = ["tconst", "titleType", "startYear", "genres"]
    damage = Damage(str(source), counts, "damaged_titles")
    parts = list(scan(source, columns, titles_in, threads, damage))
    titles = pa.concat_tables(part[1] for part in parts)
    first_of_each = np.unique(_numbers(titles["tconst"]), return_index=True)[1]
    return np.sort(np.concatenate([part[0] for part in parts])), titles.take(first_of_each)


def _read_names(
    source: Source | None, ids: pa.Array, threads: int, counts: Counter[str]
) -> pa.Array:
    """Look up the name of each id. It is null where name.basics has none, or is not given."""
    if source is None:
        return pa.nulls(len(ids), pa.string())
    wanted = np.sort(_numbers(ids))

    def names_in(rows: pa.Table) -> pa.Table:
        return rows.filter(_positions(wanted, _numbers(rows["nconst"])) >= 0)

    damage = Damage(str(source), counts, "damaged_names")
    named = pa.concat_tables(scan(source, ["nconst", "primaryName"], names_in, threads, damage))
    names = pc.replace_substring_regex(named["primaryName"], '^"([^"]*)"$', r"\1")
    return names.combine_chunks().take(pc.index_in(ids, named["nconst"].combine_chunks()))


def _numbers(ids: pa.Array) -> Ints:
    """Take the number from each id, such as 1234 from tt0001234. It is far quicker to look up."""
    return np.asarray(pc.binary_slice(ids.cast(pa.binary()), 2, 20).cast(pa.int64()))


def _positions(ordered: Ints, numbers: Ints) -> Ints:
    """Find the position of each number in `ordered`, or -1."""
    if not len(ordered):
        return np.full(len(numbers), -1)
    places = np.searchsorted(ordered, numbers).clip(max=len(ordered) - 1)
    return np.where(ordered[places] == numbers, places, -1)
