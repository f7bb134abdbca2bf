"""Telling a user that a file is in another format than the one that they named."""

import re

from collabplex.errors import CollabplexError
from collabplex.readers.files import Source

_SIGNS = {
    "imdb-tsv": rb"\A[tn]const\t(titleType|ordering\tnconst|primaryName)\t",
    "imdb-lists": rb"\ACRC: 0x|^(8: )?(THE ACTORS|THE ACTRESSES|THE GENRES|MOVIES) LIST\r?$",
    "arxiv": rb'\A\s*\{.*"authors_parsed"',
    "openalex": rb'(?s)\A\s*[\[{].*"authorships"',
    "aps": rb'(?s)\A\s*(<.*<article[s\s>]|\{.*"10\.1103/)',
    "edges": rb"\A(\d+ \d+ \d+( [\d.e+-]+)?\r?\n){3}",
}


def check_format(source: Source, expected: str) -> None:
    """Refuse a file that starts like one of another format."""
    start = source.start()
    found = [name for name, sign in _SIGNS.items() if re.search(sign, start, re.MULTILINE)]
    if found and expected not in found and (expected, found[0]) != ("table", "imdb-tsv"):
        raise CollabplexError(
            f"{source} is not in the format `{expected}`; it looks like `{found[0]}`. "
            "Check `format` and `path`."
        )
