"""Numbering people and labels in the order of their keys.

The numbers must not depend on the order of a file's rows, since Infomap's result changes with
the order of the nodes.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints, Mask
from collabplex._core.incidence import Incidence, incidence
from collabplex.records import Records
from collabplex.teams import label_key


def number_by_key(
    keys: pa.Array, names: pa.Array, uses: Ints, is_alias: Mask | bool = False
) -> tuple[Ints, pa.Table]:
    """Give each spelling the number of its key, and list each number's `key` and `name`.

    A spelling that has no key or is never used gets -1. A key's name is its most used spelling,
    where an alias or an empty name is the last resort.
    """
    unnamed = pc.equal(pc.fill_null(names, ""), "")
    # Each key's spellings are ranked by the columns that follow it.
    table = pa.table(
        {
            "key": keys,
            "last_resort": np.array(unnamed) | is_alias,
            "rarity": -uses,
            "name": pc.if_else(unnamed, keys, names),
            "spelling": np.arange(len(keys)),
        }
    )
    used = table.filter((uses > 0) & np.array(pc.not_equal(keys, "")))
    ranked = used.sort_by([(column, "ascending") for column in table.column_names])
    starts_key = np.ones(len(ranked), np.bool_)
    starts_key[1:] = pc.not_equal(ranked["key"][1:], ranked["key"][:-1]).to_numpy()
    numbers = np.full(len(keys), -1)
    numbers[ranked["spelling"].to_numpy()] = np.cumsum(starts_key) - 1
    return numbers, ranked.filter(starts_key).select(["key", "name"])


def number_labels(records: Records, kept: Ints) -> tuple[Incidence, list[str]]:
    """Give the matrix of the `kept` teams by their labels, and the labels' names.

    Labels that differ only in letter case or spacing are one.
    """
    labelled = records.labels.filter(np.isin(records.labels["team"].to_numpy(), kept))
    written = labelled["label"].combine_chunks().dictionary_encode()
    codes = written.indices.to_numpy()
    rank = {label: f"{place:09}" for place, label in enumerate(records.label_order)}
    keys = [rank.get(label) or label_key(label) for label in written.dictionary.to_pylist()]
    label_of_code, labels = number_by_key(
        pa.array(keys, pa.string()), written.dictionary, np.bincount(codes)
    )
    # A label of nothing but blanks has no number.
    teams, numbers = labelled["team"].to_numpy(), label_of_code[codes]
    labelling = incidence(
        teams[numbers >= 0], numbers[numbers >= 0], (len(records.teams), len(labels))
    )
    return labelling[kept], labels["name"].to_pylist()
