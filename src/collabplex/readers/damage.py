"""Records that cannot be read: a few are left out and named, and many are an error."""

import logging
from collections import Counter
from dataclasses import dataclass

from collabplex.errors import CollabplexError

log = logging.getLogger(__name__)
MAX_DAMAGED_SHARE = 0.01
MAX_NAMED_DAMAGE = 10_000


@dataclass
class Damage:
    """Counts and logs the damaged records of one file, and refuses a file with too many."""

    file: str
    counts: Counter[str]
    reason: str = "skipped_damaged"
    damaged: int = 0
    first: str = ""

    def note(self, record: str, cause: str) -> None:
        """Count a damaged record, and name it in the log."""
        self.damaged += 1
        self.counts[self.reason] += 1
        self.first = self.first or f"{record}: {cause}"
        if self.damaged <= MAX_NAMED_DAMAGE:
            log.warning("%s, %s: %s", self.file, record, cause)

    def check(self, records: int) -> None:
        """Refuse the file if more than 1% of its `records` were damaged."""
        if self.damaged > MAX_DAMAGED_SHARE * records:
            raise CollabplexError(
                f"{self.file}: {self.damaged:,} of {records:,} records cannot be read, which is "
                f"over {MAX_DAMAGED_SHARE:.0%}. The first is {self.first.rstrip('.')}."
            )


def cut_short(file: str) -> CollabplexError:
    """Make the error for a file whose last line is broken off."""
    return CollabplexError(f"{file} is cut short in its last record.")
