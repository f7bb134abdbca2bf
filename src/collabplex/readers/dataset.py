"""From a data set's records to its teams, with the user's files of aliases and roster."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from collabplex.errors import CollabplexError
from collabplex.people.identify import identify
from collabplex.readers.cells import read_cells
from collabplex.readers.files import Source
from collabplex.readers.headers import MissingColumn, header_key
from collabplex.records import Records
from collabplex.teams import Teams

ROSTER_HEADERS = ("name", "names", "member", "members", "author", "authors", "person", "id")


def identify_people(
    records: Records,
    names: str = "folded",
    aliases_path: str | Path | None = None,
    roster_path: str | Path | None = None,
) -> Teams:
    """Decide who is who in the records, with a data set's `names`, `aliases` and `roster`."""
    return identify(records, names, read_aliases(aliases_path), read_roster(roster_path))


def read_aliases(path: str | Path | None) -> list[tuple[str, str]]:
    """Read the pairs of alias and name from a table. There are none without a path."""
    if path is None:
        return []
    source = Source(Path(path))
    try:
        cells = read_cells(source, lambda _: {"alias": "alias", "name": "name"}, Counter())
    except MissingColumn:
        raise CollabplexError(f"{source} needs a header with `alias` and `name`.") from None
    rows = [(row["alias"].strip(), row["name"].strip(), row["row"]) for row in cells.to_pylist()]
    for alias, name, number in rows:
        if bool(alias) != bool(name):
            raise CollabplexError(f"{source}, row {number}: it takes both an alias and a name.")
    return [(alias, name) for alias, name, _ in rows if alias]


def read_roster(path: str | Path | None) -> list[str] | None:
    """Read a table's column of names or ids, or else the lines of a plain list."""
    if path is None:
        return None
    source = Source(Path(path))

    def choose(row: Sequence[str]) -> dict[str, str]:
        present = set(map(header_key, row))
        return {"name": next((name for name in ROSTER_HEADERS if name in present), "name")}

    try:
        entries = read_cells(source, choose, Counter())["name"].to_pylist()
    except MissingColumn:
        if not source.name.endswith((".txt", ".csv", ".tsv")) and "." in source.name:
            raise
        entries = [line.strip().strip('"') for line in source.lines()]
    return [entry.strip() for entry in entries if entry.strip()]
