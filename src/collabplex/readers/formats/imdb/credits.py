"""What IMDb's two formats share: finding their files, and turning credits into records."""

from collections import Counter

import numpy as np
import pyarrow as pa

from collabplex._core.arrays import Ints
from collabplex.errors import CollabplexError, quoted
from collabplex.readers.damage import Damage
from collabplex.readers.dates import parse_dates
from collabplex.readers.files import Source
from collabplex.readers.formats.imdb import ImdbDataset
from collabplex.records import LABELS, MEMBERS, TEAMS, Records


def find_files(dataset: ImdbDataset) -> dict[str, Source]:
    """Find the files by the names that IMDb gives them, such as `actors.list`."""
    found: dict[str, Source] = {}
    for file in dataset.sources():
        if not (name := dataset.role_of(str(file))):
            raise CollabplexError(
                f"{file} must keep its name from IMDb: one of {quoted(dataset.file_names)}."
            )
        if found.setdefault(name, file) != file:
            raise CollabplexError(f"Both {found[name]} and {file} are {name}. Remove or omit one.")
    return found


def records_from_credits(
    source: Source,
    titles: pa.Table,
    genres: pa.Table,
    title: Ints,
    people: pa.Table,
    person: Ints,
    counts: Counter[str],
) -> Records:
    """Make records of the titles that have a credit.

    `titles` has `id` and `year`, from `source`. `title` and `person` give each credit's rows in
    `titles` and `people`, and `genres` refers to rows of `titles`.
    """
    credited = np.bincount(title, minlength=len(titles)) > 0
    team_of_title = np.cumsum(credited) - 1
    titles = titles.filter(credited)
    counts["merged_records"] = len(title) - len(titles)
    days = _first_days(titles, Damage(str(source), counts, "unreadable_dates"))
    genres = genres.filter(credited[genres["team"].to_numpy()])
    return Records(
        pa.table([titles["id"], days, np.zeros(len(titles), np.int32)], schema=TEAMS),
        people,
        pa.table([team_of_title[title], person], schema=MEMBERS),
        pa.table([team_of_title[genres["team"].to_numpy()], genres["label"]], schema=LABELS),
        dict(counts),
    )


def _first_days(titles: pa.Table, damage: Damage) -> pa.Array:
    """Give the first day of each title's year. A year such as 19?? is unknown."""
    years = titles["year"].combine_chunks().dictionary_encode()
    texts = years.dictionary.to_pylist()
    days = parse_dates(texts) | {text: None for text in texts if "?" in text}
    unreadable = pa.array([text not in days for text in texts], pa.bool_()).take(years.indices)
    for title in titles.filter(unreadable).to_pylist():
        damage.note(title["id"], f"{title['year']!r} is no year")
    damage.check(len(titles))
    return pa.array(map(days.get, texts), pa.date32()).take(years.indices)
