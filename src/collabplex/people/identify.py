"""Decide who is who: from a source's records to teams of numbered people."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints, Mask
from collabplex._core.incidence import Incidence, column_counts, incidence, row_counts
from collabplex.errors import CollabplexError
from collabplex.people.corrections import Directory
from collabplex.people.names import ET_AL, person_keys
from collabplex.records import Records
from collabplex.teams import Teams, label_key

RECORD_COUNTS = ["merged_records", "skipped_damaged", "skipped_no_members"]


def identify(
    records: Records,
    names: str = "folded",
    aliases: Sequence[tuple[str, str]] = (),
    roster: Sequence[str] | None = None,
) -> Teams:
    """The teams, and one row that accounts for every record.

    People and teams are numbered by sorted key, since Infomap's result moves with node order.
    """
    counts = Counter(dict.fromkeys(RECORD_COUNTS, 0) | records.counts)
    team, spelling = (records.members[column].to_numpy() for column in ("team", "spelling"))
    keys, shown, stands_for_others = _keys(records.spellings, names)
    uses = np.bincount(spelling, minlength=len(keys))
    directory = Directory(keys, records.spellings, names, counts)
    keys, is_alias = directory.merge(aliases)
    person_of_spelling, people = _number(keys, shown, uses, is_alias)
    person = person_of_spelling[spelling]
    known = person >= 0

    candidates = len(records.teams)
    memberships = incidence(team[known], person[known], (candidates, len(people)))
    repeated = int(known.sum()) - memberships.nnz
    unidentified = records.teams["unidentified"].to_numpy() + np.bincount(
        team[stands_for_others[spelling]], minlength=candidates
    )
    identified = row_counts(memberships)
    counts["skipped_no_members"] += int((identified == 0).sum())
    if roster is not None:
        listed = directory.find(roster, people["key"].combine_chunks())
        memberships, people = memberships[:, listed], people.take(listed)
        counts["members_off_roster"] = int(identified.sum()) - memberships.nnz
        counts["skipped_off_roster"] = int(
            ((row_counts(memberships) == 0) & (identified > 0)).sum()
        )
    by_id = pc.sort_indices(records.teams["id"]).to_numpy().astype(np.int64)
    kept = by_id[row_counts(memberships)[by_id] > 0]
    if not len(kept):
        reasons = [
            f"{name} {count:,}" for name, count in counts.items() if "skipped" in name and count
        ]
        raise CollabplexError(
            f"No team is left of {counts['records']:,} records ({', '.join(reasons)})."
        )

    labelling, labels = _labelling(records, kept)
    teams = Teams(
        ids=records.teams["id"].take(kept).combine_chunks(),
        dates=records.teams["date"].to_numpy().astype("datetime64[D]")[kept],
        sizes=(identified + unidentified)[kept],
        memberships=memberships[kept],
        people=people,
        labelling=labelling,
        labels=labels,
        notes=records.notes,
    )
    summary = {
        "records": counts.pop("records"),
        "teams": len(teams),
        "people": len(people),
        "memberships": teams.memberships.nnz,
        **{name: int(count) for name, count in sorted(counts.items())},
        "repeated_members": repeated,
        "unidentified_members": int(unidentified.sum()),
        "undated_teams": int(np.isnat(teams.dates).sum()),
        "unlabelled_teams": int((row_counts(teams.labelling) == 0).sum()),
        "largest_team": int(teams.sizes.max()),
        "names": "ids" if _has_ids(records.spellings) else names,
        "note": " ".join(records.notes.values()),
    }
    return replace(teams, summary=summary)


def count_labels(teams: Teams) -> pd.DataFrame:
    """Each label with its teams and people, the commonest first."""
    table = pd.DataFrame(
        {
            "label": pd.Series(teams.labels, dtype="str"),
            "teams": column_counts(teams.labelling),
            "people": row_counts(teams.labelling.T.tocsr() @ teams.memberships),
        }
    )
    return table.sort_values("teams", ascending=False, kind="stable", ignore_index=True)


def _labelling(records: Records, kept: Ints) -> tuple[Incidence, list[str]]:
    """The labels of the kept teams. Those that differ only in case or spacing are one."""
    labelled = records.labels.filter(np.isin(records.labels["team"].to_numpy(), kept))
    written = labelled["label"].combine_chunks().dictionary_encode()
    codes = written.indices.to_numpy()
    rank = {label: f"{place:09}" for place, label in enumerate(records.label_order)}
    keys = [rank.get(label) or label_key(label) for label in written.dictionary.to_pylist()]
    label_of_code, labels = _number(
        pa.array(keys, pa.string()), written.dictionary, np.bincount(codes)
    )
    # A label of nothing but blanks has no number.
    teams, numbers = labelled["team"].to_numpy(), label_of_code[codes]
    labelling = incidence(
        teams[numbers >= 0], numbers[numbers >= 0], (len(records.teams), len(labels))
    )
    return labelling[kept], labels["name"].to_pylist()


def _has_ids(spellings: pa.Table) -> bool:
    """Whether all people go by ids: the source's own, or values with a digit."""
    named = spellings["name"].filter(spellings["id"].is_null())
    return not pc.any(pc.match_substring_regex(named, r"^\D+$")).as_py()


def _keys(spellings: pa.Table, mode: str) -> tuple[pa.Array, pa.Array, Mask]:
    """Each spelling's key and display name, and whether it ends in an "et al."."""
    keys, shown = spellings["id"].combine_chunks(), spellings["name"].combine_chunks()
    by_name = np.array(keys.is_null())
    stands_for_others = np.zeros(len(keys), np.bool_)
    if by_name.any():
        named = spellings.filter(by_name)
        written = named["name"].combine_chunks()
        if mode != "exact":
            stands_for_others[by_name] = pc.match_substring_regex(
                written, ET_AL.pattern, ignore_case=True
            )
            written = pc.replace_substring_regex(written, f"(?i){ET_AL.pattern}", "")
        parts = (named[part].combine_chunks() for part in ("surname", "given"))
        keys = pc.replace_with_mask(keys, by_name, person_keys(written, mode, *parts))
        shown = pc.replace_with_mask(shown, by_name, pc.utf8_normalize(written, "NFC"))
    return keys, shown, stands_for_others


def _number(
    keys: pa.Array, shown: pa.Array, uses: Ints, is_alias: Mask | bool = False
) -> tuple[Ints, pa.Table]:
    """Each spelling's rank among the keys in use, or -1; and each key's commonest spelling."""
    unnamed = pc.equal(pc.fill_null(shown, ""), "")
    table = pa.table(
        {
            "key": keys,
            "name": pc.if_else(unnamed, keys, shown),
            "second_best": np.array(unnamed) | is_alias,
            "uses": uses,
            "spelling": np.arange(len(keys)),
        }
    )
    ranked = table.filter((uses > 0) & np.array(pc.not_equal(keys, ""))).sort_by(
        [
            ("key", "ascending"),
            ("second_best", "ascending"),
            ("uses", "descending"),
            ("name", "ascending"),
        ]
    )
    first = np.ones(len(ranked), np.bool_)
    first[1:] = pc.not_equal(ranked["key"][1:], ranked["key"][:-1]).to_numpy()
    numbers = np.full(len(keys), -1)
    numbers[ranked["spelling"].to_numpy()] = np.cumsum(first) - 1
    return numbers, ranked.filter(first).select(["key", "name"])
