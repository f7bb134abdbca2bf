"""Deciding which column of a table has which role."""

from collections.abc import Sequence

from collabplex.readers.formats.table import Columns
from collabplex.readers.headers import header_key

# Scopus's and OpenAlex's headers come first, since their exports also have the plainer ones.
USUAL_HEADERS = {
    "members": ["Author(s) ID", "authorships.author.id", "members", "authors", "member", "author"],
    "team": ["EID", "team", "id"],
    "date": ["publication_date", "date", "year", "publication_year"],
    "labels 0": ["labels", "categories", "label", "Source title", "primary_topic.display_name"],
}
NAMES_BESIDE_IDS = {
    "Author(s) ID": ["Author full names", "Authors"],
    "authorships.author.id": ["authorships.author.display_name", "authorships.raw_author_name"],
}


def wanted_headers(columns: Columns | None, row: Sequence[str]) -> dict[str, str]:
    """Give each role's header: the one set in `columns`, or else a usual one that `row` has."""
    if columns:
        wanted = columns.model_dump(exclude={"labels"}, exclude_none=True)
        return wanted | {f"labels {i}": header for i, header in enumerate(columns.labels)}
    present = set(map(header_key, row))
    wanted = {"members": "members"}
    for role in [*USUAL_HEADERS, "member_names"]:
        usual = USUAL_HEADERS.get(role) or NAMES_BESIDE_IDS.get(wanted["members"], [])
        if found := [header for header in usual if header_key(header) in present]:
            wanted[role] = found[0]
    return wanted
