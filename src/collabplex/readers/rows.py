"""From the rows of a text file or a sheet to the columns that are wanted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints
from collabplex.readers.damage import Damage
from collabplex.readers.lists import item_at


class Rows(NamedTuple):
    """Some rows, as lists of text, and their numbers in the file."""

    numbers: Ints
    cells: pa.Array


def collect_rows(
    blocks: Iterable[Rows], header: Sequence[str], positions: Mapping[str, int], damage: Damage
) -> pa.Table:
    """Short rows are filled up and long ones damaged. Blank rows and repeated headers go."""
    schema = pa.schema({**dict.fromkeys(positions, pa.string()), "row": pa.int64()})
    tables = [schema.empty_table()]
    for numbers, rows in blocks:
        starts, cells = rows.offsets.to_numpy(), rows.values
        is_filled = ~np.array(pc.or_(pc.utf8_is_space(cells), pc.equal(cells, "")))
        filled_before = np.append(0, np.cumsum(is_filled))
        ends = starts[1:]
        too_long = filled_before[ends] > filled_before[np.minimum(starts[:-1] + len(header), ends)]
        for row in np.flatnonzero(too_long):
            damage.note(
                f"row {numbers[row]}",
                f"{ends[row] - starts[row]} cells under a header of {len(header)}; a cell that "
                "holds the separator needs quotes",
            )
        usable = (np.diff(filled_before[starts]) > 0) & ~too_long
        columns = [item_at(rows, position) for position in positions.values()]
        like_header = np.array(pc.equal(columns[0], header[next(iter(positions.values()))]))
        for row in np.flatnonzero(like_header):
            usable[row] &= rows[row].as_py() != list(header)
        tables.append(pa.table([*columns, numbers], schema=schema).filter(usable))
    return pa.concat_tables(tables)
