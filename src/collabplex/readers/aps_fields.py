"""What APS's XML and JSON releases write alike: DOIs, PACS codes and authors."""

import functools
import re
from collections import Counter

from collabplex.readers.batches import Spelling
from collabplex.readers.names import is_group

_PACS = re.compile(r"\*?(\d\d?(?=\.)|\d\d)(?:\.?(\d\d?)(?:\.?\s?([-+−–A-Za-z]{1,2}))?)?\.?")


def doi_key(doi: str) -> str:
    """A DOI without its resolver, in lower case since DOIs ignore it."""
    return re.sub(r"^(https?://[^/]+/|doi:\s*)", "", doi.strip().lower())


def pacs_code(written: str, counts: Counter[str]) -> str:
    """The code as NN.NN.Xx. One that is no code is counted, and comes back empty.

    >>> pacs_code("2160Cs", Counter()), pacs_code("5.45.-a", Counter())
    ('21.60.Cs', '05.45.-a')
    """
    code = _normalised(written)
    if not code and written.strip():
        counts["malformed_codes"] += 1
    return code


@functools.lru_cache(maxsize=1 << 16)
def _normalised(written: str) -> str:
    parts = _PACS.fullmatch(written.strip())
    if not parts:
        return ""
    field, topic, tail = parts.groups()
    # A spreadsheet that took 05.40 for a number has dropped both zeros.
    pieces = [field.zfill(2), topic and topic.ljust(2, "0"), tail and re.sub("[−–]", "-", tail)]
    return ".".join(filter(None, pieces))


@functools.lru_cache(maxsize=1 << 19)
def author(given: str, surname: str, suffix: str) -> Spelling | None:
    """A person's spelling, or None for a collaboration."""
    given, surname, suffix = (" ".join(part.split()) for part in (given, surname, suffix))
    name = " ".join(filter(None, [given, surname, suffix.strip(", ")]))
    if is_group(name):
        return None
    return Spelling(None, name, surname, given) if surname and given else Spelling(None, name)
