"""arXiv's metadata snapshot: one paper on each line."""

import functools
import re
from datetime import date
from email.utils import parsedate

import msgspec

from collabplex.parallel import in_processes
from collabplex.readers.arxiv_authors import repair_author
from collabplex.readers.batches import Batch, Packed, join_batches
from collabplex.readers.files import sources
from collabplex.readers.json_lines import decode_lines, named_blocks
from collabplex.readers.records import Records
from collabplex.settings.datasets import ArxivDataset

_OTHERS = re.compile(r"\bet[\s.~]*al\b|\band\s+others\b", re.IGNORECASE)


class _Version(msgspec.Struct, gc=False):
    version: str = ""
    created: str = ""


class _Paper(msgspec.Struct, gc=False):
    id: str
    authors_parsed: list[tuple[str, ...]] | None
    authors: str | None = None
    categories: str | None = None
    versions: list[_Version] | None = None
    update_date: str | None = None


_DECODER = msgspec.json.Decoder(_Paper)


def read_arxiv(dataset: ArxivDataset, processes: int = 1) -> Records:
    """Papers dated by their first version, and labelled by category."""
    files = sources(dataset.path, lambda file: file.name.endswith((".json", ".jsonl")), "JSON file")
    read = functools.partial(_read_block, dataset.cross_lists)
    return join_batches(in_processes(read, named_blocks(files, "arxiv"), processes), str(files[0]))


def _read_block(cross_lists: bool, part: tuple[str, bytes]) -> Packed:
    batch = Batch(part[0])
    for paper in decode_lines(part[1], _DECODER, batch):
        text = paper.authors or ""
        # The parsed list mostly drops an "et al." without a trace.
        incomplete = ("al" in text or "others" in text) and bool(_OTHERS.search(text))
        members: list[int] = []
        for entry in paper.authors_parsed or ():
            people, fault = repair_author(entry[:3])
            members += map(batch.number, people)
            if fault == "incomplete":
                incomplete = True
            elif fault:
                batch.counts[fault] += 1
        batch.counts["incomplete_teams"] += incomplete
        labels = (paper.categories or "").split()[: None if cross_lists else 1]
        day = _first_day(paper.versions or [])
        batch.add(paper.id, day, labels, members, int(incomplete), paper.update_date or "")
    return batch.pack()


def _first_day(versions: list[_Version]) -> date | None:
    for version in versions:
        if version.version == "v1":
            # Without the time, few distinct texts are left to parse. The day is arXiv's, in GMT.
            return _day(version.created.rsplit(" ", 2)[0])
    return None


@functools.cache
def _day(text: str) -> date | None:
    parts = parsedate(f"{text} 00:00")
    try:
        return date(*parts[:3]) if parts else None
    except (ValueError, OverflowError):
        return None
