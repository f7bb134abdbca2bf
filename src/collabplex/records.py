"""What a reader yields: a source's teams, before anyone decides who is who."""

from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

TEAMS = pa.schema({"id": pa.string(), "date": pa.date32(), "unidentified": pa.int32()})
SPELLINGS = pa.schema(dict.fromkeys(["id", "name", "surname", "given"], pa.string()))
MEMBERS = pa.schema({"team": pa.int32(), "spelling": pa.int32()})
LABELS = pa.schema({"team": pa.int32(), "label": pa.string()})


@dataclass(frozen=True)
class Records:
    """Four tables, with the schemas above, joined by row number."""

    teams: pa.Table
    """Ids are distinct. `unidentified` members count towards a team's size only."""
    spellings: pa.Table
    """People as the source writes them: with its `id` if it has one, and name parts if apart."""
    members: pa.Table
    labels: pa.Table
    counts: dict[str, int]
    """`records`, which equals the teams plus `merged_records` plus every `skipped_...`."""
    notes: dict[str, str] = field(default_factory=dict)
    """What a reader of the results should know, by topic. `Teams.notes` has the topics."""

    label_order: list[str] = field(default_factory=list)
    """Where the source ranks its labels. Otherwise they are sorted."""


def spellings_by_id(ids: pa.Array, names: pa.Array) -> pa.Table:
    """The spellings of a source that has ids."""
    nothing = pa.nulls(len(ids), pa.string())
    return pa.table([ids, names, nothing, nothing], schema=SPELLINGS)


def label_rows(lists: pa.Array) -> pa.Table:
    """The labels of teams that each have a list of them."""
    return pa.table([pc.list_parent_indices(lists), pc.list_flatten(lists)], schema=LABELS)
