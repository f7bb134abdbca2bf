"""What IMDb's two formats share: finding their files, and turning credits into records."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints
from collabplex.errors import CollabplexError, quoted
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
    titles: pa.Table,
    genres: pa.Table,
    title: Ints,
    people: pa.Table,
    person: Ints,
    counts: Counter[str],
) -> Records:
    """Make records of the titles that have a credit.

    `titles` has `id` and `year`. `title` and `person` give each credit's rows in `titles` and
    `people`, and `genres` refers to rows of `titles`.
    """
    credited = np.bincount(title, minlength=len(titles)) > 0
    team_of_title = np.cumsum(credited) - 1
    titles = titles.filter(credited)
    counts["merged_records"] = len(title) - len(titles)
    # pandas writes 1999.0 in a column with gaps.
    is_year = pc.match_substring_regex(titles["year"], r"^[12]\d{3}(\.0*)?$")
    years = pc.if_else(is_year, pc.utf8_slice_codeunits(titles["year"], 0, 4), None)
    days = pc.binary_join_element_wise(years, "-01-01", "").cast(pa.date32())
    genres = genres.filter(credited[genres["team"].to_numpy()])
    return Records(
        pa.table([titles["id"], days, np.zeros(len(titles), np.int32)], schema=TEAMS),
        people,
        pa.table([team_of_title[title], person], schema=MEMBERS),
        pa.table([team_of_title[genres["team"].to_numpy()], genres["label"]], schema=LABELS),
        dict(counts),
    )
