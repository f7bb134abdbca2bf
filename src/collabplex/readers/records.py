"""What a reader yields: a source's teams, before anyone decides who is who."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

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

    def save(self, folder: str | Path) -> None:
        """Write the tables as Parquet files, and the counts as JSON, into `folder`."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name in ("teams", "spellings", "members", "labels"):
            pq.write_table(getattr(self, name), Path(folder, f"{name}.parquet"))
        Path(folder, "counts.json").write_text(
            json.dumps([self.counts, self.notes, self.label_order])
        )

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """Read what `save` wrote."""
        teams, spellings, members, labels = (
            pq.ParquetFile(Path(folder, f"{name}.parquet")).read()
            for name in ("teams", "spellings", "members", "labels")
        )
        rest = json.loads(Path(folder, "counts.json").read_text())
        return cls(teams, spellings, members, labels, *rest)


def spellings_by_id(ids: pa.Array, names: pa.Array) -> pa.Table:
    """The spellings of a source that has ids."""
    nothing = pa.nulls(len(ids), pa.string())
    return pa.table([ids, names, nothing, nothing], schema=SPELLINGS)


def label_rows(lists: pa.Array) -> pa.Table:
    """The labels of teams that each have a list of them."""
    return pa.table([pc.list_parent_indices(lists), pc.list_flatten(lists)], schema=LABELS)
