"""Teams from any table: one row per team, or one row per member."""

from collections import Counter
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints, Mask
from collabplex.errors import CollabplexError
from collabplex.readers.cells import read_cells
from collabplex.readers.damage import Damage
from collabplex.readers.dates import parse_dates
from collabplex.readers.formats.table import TableDataset
from collabplex.readers.formats.table.columns import wanted_headers
from collabplex.readers.lists import Items, trimmed
from collabplex.records import LABELS, MEMBERS, TEAMS, Records, spellings_by_id

NO_VALUE = pa.array(["", "\\N", "[No author id available]", "[No author name available]"])
NO_ID = pa.array(["None", "null", "NA", "nan"])


def read_table(dataset: TableDataset) -> Records:
    """Read every file of the data set as one table."""
    counts: Counter[str] = Counter()
    choose = partial(wanted_headers, dataset.columns)
    files = dataset.sources()
    tables = [read_cells(file, choose, counts, dataset.encoding, dataset.sheet) for file in files]
    for file, table in zip(files, tables, strict=True):
        if table.schema != tables[0].schema:
            raise CollabplexError(f"{file} and {files[0]} do not have the same kinds of columns.")
    name = str(files[0]) if len(files) == 1 else ", ".join(map(str, dataset.path))
    return records_from_cells(pa.concat_tables(tables), dataset, counts, name)


def records_from_cells(
    cells: pa.Table, dataset: TableDataset, counts: Counter[str], name: str
) -> Records:
    """Make records from the columns that `wanted_headers` chose in the table called `name`."""
    counts["records"] = len(cells) + counts["skipped_damaged"]
    if not len(cells):
        raise CollabplexError(f"{name} has a header and no rows.")
    try:
        members = Items.split(cells["members"].combine_chunks(), dataset.list_separator, prose=True)
        if not dataset.list_separator and (cell := members.list_in_prose()):
            raise CollabplexError(
                f"Members such as {cell[:80]!r} look like lists. Set `list_separator` to what "
                "joins them, or to `none` if each is one name."
            )
        team_of_row, ids = _group_rows(cells, members, Damage(name, counts))
        used = team_of_row >= 0
        counts["merged_records"] = int(used.sum()) - len(ids)
        bad_dates = Damage(name, counts, "unreadable_dates")
        dates = _earliest_dates(cells, team_of_row, dataset.date_format, bad_dates)
        spellings, spelling_of_item, unidentified = _spell_members(cells, members, dataset)
        labels = _split_labels(cells, team_of_row, dataset)
    except CollabplexError as error:
        message = str(error)
        raise CollabplexError(message if name in message else f"{name}: {message}") from None

    team_of_item = team_of_row[members.rows]
    named = (team_of_item >= 0) & (spelling_of_item >= 0)
    if np.bincount(team_of_item[named], minlength=1).max() < 2:
        longest = max(members.texts.to_pylist(), key=len, default="")
        if not longest:
            raise CollabplexError(f"{name}: the column of members is empty.")
        raise CollabplexError(
            f"{name}: no team has two members; one cell reads {longest[:80]!r}. Set "
            "`list_separator` if cells hold lists, or `columns.team` if each row is one member."
        )
    others = np.bincount(team_of_item[unidentified & (team_of_item >= 0)], minlength=len(ids))
    return Records(
        pa.table([ids, dates, others], schema=TEAMS),
        spellings,
        pa.table([team_of_item[named], spelling_of_item[named]], schema=MEMBERS),
        labels,
        dict(counts),
    )


def _is_in(texts: pa.Array, values: pa.Array) -> Mask:
    return np.array(pc.is_in(texts, values))


def _group_rows(cells: pa.Table, members: Items, damage: Damage) -> tuple[Ints, pa.Array]:
    """Give each row's team, or -1 for a row that cannot be used, and the teams' ids."""
    has_ids = "team" in cells.column_names
    ids = trimmed(cells["team"].combine_chunks()) if has_ids else pa.repeat("", len(cells))
    blank = _is_in(ids, NO_VALUE)
    has_members = np.zeros(len(cells), np.bool_)
    has_members[members.rows[~_is_in(members.texts, NO_VALUE)]] = True
    lacks_id = blank & has_members
    if lacks_id.any() and not blank.all() and members.separator is None:
        # One row per member: a blank id may mean "as above" or "unknown".
        for row in cells["row"].filter(lacks_id).to_pylist():
            damage.note(f"row {row}", "a member without a team id; repeat the id on each row")
        damage.check(len(cells))
        unusable = blank
    else:
        unusable = blank & ~has_members
        if lacks_id.any():
            ids = pc.replace_with_mask(ids, lacks_id, _ids_from_content(cells.filter(lacks_id)))
    damage.counts["skipped_no_members"] += int((blank & ~has_members).sum())
    encoded = ids.filter(~unusable).dictionary_encode()
    team_of_row = np.full(len(cells), -1)
    team_of_row[~unusable] = encoded.indices.to_numpy()
    return team_of_row, encoded.dictionary


def _ids_from_content(cells: pa.Table) -> pa.Array:
    """Make ids from the rank of each row's content, so that the rows' order does not matter."""
    columns = {
        name: pc.binary_join(column, "|") if pa.types.is_list(column.type) else column
        for name, column in zip(cells.column_names, cells.columns, strict=True)
        if name != "row"
    }
    order = pc.sort_indices(pa.table(columns), [(name, "ascending") for name in sorted(columns)])
    ranks = pa.array(np.argsort(order.to_numpy())).cast(pa.string())
    return pc.binary_join_element_wise("no id #", pc.utf8_lpad(ranks, 9, "0"), "")


def _earliest_dates(
    cells: pa.Table, team_of_row: Ints, date_format: str | None, damage: Damage
) -> pa.Array:
    """Give each team the earliest date of its rows."""
    earliest = np.full(team_of_row.max() + 1, np.datetime64("NaT", "D"), "datetime64[D]")
    if "date" in cells.column_names:
        used = team_of_row >= 0
        dated = cells.select(["row", "date"]).filter(used)
        encoded = dated["date"].combine_chunks().dictionary_encode()
        texts, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
        days = parse_dates(texts, date_format)
        unreadable = np.array([text not in days for text in texts], np.bool_)[codes]
        for row, text in map(dict.values, dated.filter(unreadable).to_pylist()):
            damage.note(f"row {row}", f"{text!r} is no date; mend it, or set `date_format`")
        damage.check(len(cells))
        day_of_code = np.array([days.get(text) for text in texts], "datetime64[D]")
        np.fmin.at(earliest, team_of_row[used], day_of_code[codes])
    return pa.array(earliest, from_pandas=True)


def _spell_members(
    cells: pa.Table, members: Items, dataset: TableDataset
) -> tuple[pa.Table, Ints, Mask]:
    """Give the spellings, each item's row among them or -1, and a mask of people without an id."""
    missing = _is_in(members.texts, NO_VALUE)
    if "member_names" in cells.column_names:
        column = cells["member_names"].combine_chunks()
        names = Items.split(column, dataset.list_separator, prose=True).beside(members, len(cells))
        missing |= _is_in(members.texts, NO_ID)
        unidentified = missing & ~_is_in(names, NO_VALUE)
        encoded = pc.binary_join_element_wise(members.texts, names, "\0").dictionary_encode()
        pairs = pc.split_pattern(encoded.dictionary, "\0", max_splits=1)
        # Scopus repeats the id behind the name.
        shown = pc.replace_substring_regex(pc.list_element(pairs, 1), r" \(\d+\)$", "")
        spellings = spellings_by_id(pc.list_element(pairs, 0), shown)
    else:
        encoded, unidentified = members.texts.dictionary_encode(), np.zeros_like(missing)
        spellings = spellings_by_id(pa.nulls(len(encoded.dictionary)), encoded.dictionary)
    return spellings, np.where(missing, -1, encoded.indices.to_numpy()), unidentified


def _split_labels(cells: pa.Table, team_of_row: Ints, dataset: TableDataset) -> pa.Table:
    """Gather the labels of all the label columns."""
    tables = [LABELS.empty_table()]
    for role in cells.column_names:
        if not role.startswith("labels"):
            continue
        items = Items.split(cells[role].combine_chunks(), dataset.separator_of_labels)
        if not items.separator and not dataset.label_separator:
            refuse_unsplit_labels(items)
        teams = team_of_row[items.rows]
        kept = (teams >= 0) & ~_is_in(items.texts, NO_VALUE)
        tables.append(pa.table([teams[kept], items.texts.filter(kept)], schema=LABELS))
    return pa.concat_tables(tables)


def refuse_unsplit_labels(labels: Items) -> None:
    """Refuse labels that seem to be lists of other labels, such as "Action,Crime"."""
    if overlooked := labels.overlooked_separator():
        separator, example = overlooked
        raise CollabplexError(
            f"Labels such as {example!r} look like lists. Set `label_separator` to "
            f"{separator!r} if they are, or to `none` if each is one label."
        )
