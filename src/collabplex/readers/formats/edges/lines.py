"""The lines of an edge list and of the files that go with it."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex.errors import CollabplexError
from collabplex.readers.damage import Damage
from collabplex.readers.delimited import Layout, parse_lines, split_line
from collabplex.readers.files import Source
from collabplex.readers.headers import HEADER_WITHIN_ROWS

_HEADER_WORDS = re.compile(r"(?i)^\W*(layer|node|source|from|id\b|target|weight)")
# pandas writes the id 12 as 12.0 in a column of floats, and numpy as 1.200000000000000000e+01.
_FLOAT = r"^(\d{1,15}\.0+|\d\.\d+e\+(0\d|1[0-4]))$"
_NODE_WORDS = re.compile(r"(?i)node|source|target|from|label|name|actor")


def read_fields(source: Source, names: list[str], counts: Counter[str]) -> pa.Table:
    """Read the first fields of each line as columns with these names. One more field may follow."""
    count = len(names)
    head, first = _head(source)
    separator = _separator(head, count)
    lines: Iterator[str] = itertools.islice(_lines(source), first, None)
    if separator == " ":
        lines = map(_single_spaced, lines)
    has_extra_field = bool(head) and len(split_line(head[-1], separator)) > count
    layout = Layout(separator, count + 1 if has_extra_field else count, range(count))
    expected = "layer, node, node and perhaps a weight" if count == 3 else "layer, node"

    damage = Damage(str(source), counts)
    tables = [pa.schema(dict.fromkeys(names, pa.string())).empty_table()]
    for rows in parse_lines((f"{line}\n" for line in lines), layout, str(source), first + 1):
        columns = [_plain_ids(pc.utf8_trim(column, ' "')) for column in rows.columns]
        is_filled = [np.array(pc.match_substring_regex(cells, r"[\pL\pN]")) for cells in columns]
        sound = np.all(is_filled, axis=0) & (rows.widths <= count + 1)
        is_blank = np.all([np.array(pc.equal(cells, "")) for cells in columns], axis=0)
        for number in rows.numbers[~sound & ~is_blank]:
            damage.note(f"line {number}", f"expected {expected}")
        tables.append(pa.table(columns, names).filter(sound))
    table = pa.concat_tables(tables)
    damage.check(len(table) + damage.damaged)
    counts["records"] += len(table) + damage.damaged
    return table


def read_names(source: Source | None) -> dict[str, str]:
    """Read the name of each id. A name may hold spaces, unless the header has further columns."""
    if source is None:
        return {}
    head, first = _head(source)
    header = next(filter(_is_header, head), "")
    separator = _separator([header] if header else head, 2)
    end = 2 if separator != " " or len(header.split()) > 2 else None
    rows = (split_line(line, separator) for line in itertools.islice(_lines(source), first, None))
    names = {row[0].strip(): " ".join(row[1:end]).strip() for row in rows if len(row) > 1}
    ids = _plain_ids(pa.array(list(names), pa.string())).to_pylist()
    return dict(zip(ids, names.values(), strict=True))


def _plain_ids(ids: pa.Array) -> pa.Array:
    """Write ids that were saved as floats as whole numbers, so that all files agree on them."""
    if not pc.any(pc.match_substring(ids, ".")).as_py():
        return ids
    numbers = pc.if_else(pc.match_substring_regex(ids, _FLOAT), ids, None).cast(pa.float64())
    whole = pc.if_else(pc.equal(pc.floor(numbers), numbers), numbers, None)
    return pc.coalesce(whole.cast(pa.int64()).cast(pa.string()), ids)


def _lines(source: Source) -> Iterator[str]:
    """Give each line without the blanks and separators around it. A comment becomes empty."""
    for line in source.lines():
        line = line.strip(" \t\r\n\u00a0,;")
        yield "" if line.startswith(("#", "%")) else line


def _head(source: Source) -> tuple[list[str], int]:
    """Give the first lines that are not empty, and the number of lines down to any header."""
    filled = ((number, line) for number, line in enumerate(_lines(source), 1) if line)
    head = dict(itertools.islice(filled, HEADER_WITHIN_ROWS))
    headers = [number for number, line in head.items() if _is_header(line)]
    return list(head.values()), headers[0] if headers else 0


def _separator(lines: list[str], fields: int) -> str:
    """Find the separator that gives most lines this many fields, or else take the space."""
    for separator in "\t;,":
        if 2 * sum(line.count(separator) >= fields - 1 for line in lines) > len(lines):
            return separator
    return " "


def _single_spaced(line: str) -> str:
    """Make each run of white space one space, and remove quotes that do not enclose a field."""
    fields, quotes = line.split(), line.count('"')
    if quotes % 2 or (quotes == 2 and line[0] == line[-1] == '"'):
        # A lone quote stays an empty field, or the fields after it would move up.
        fields = [field.strip('"') or '""' for field in fields]
    return " ".join(fields)


def _is_header(line: str) -> bool:
    """Tell whether a line is a header, and refuse one that has the columns in another order."""
    first, *others = re.split(r"[\s,;]+", line.replace('"', ""))
    numbered = re.search(r"\d", first) and "layer" not in " ".join(others).lower()
    if not _HEADER_WORDS.match(first) or numbered or not others:
        return False
    misplaced = re.search("(?i)source|from|target|weight", first) or re.search(
        "(?i)weight|layer(?!.?(label|name))", " ".join(others[:2])
    )
    if misplaced and not any(field.isdigit() for field in others):
        raise CollabplexError(f"The header {line!r} must read layer, node, node: in that order.")
    return bool(_NODE_WORDS.search(" ".join(others))) or not re.search(r"\d", line)
