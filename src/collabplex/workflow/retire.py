"""Results that the config no longer makes must not pass for current ones."""

import logging
import shutil
from collections.abc import Iterable
from pathlib import Path

log = logging.getLogger(__name__)

RESULTS = Path("results")
RETIRED = RESULTS / "work/retired"


def retire_all_but(current: Iterable[str], possible: Iterable[str]) -> None:
    """Move what matches a `possible` pattern but is not `current` to results/work/retired."""
    kept = set(map(Path, current))
    found = {path for pattern in possible for path in Path().glob(pattern)}
    for path in sorted(found - kept):
        target = RETIRED / path.relative_to(RESULTS)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(target, ignore_errors=True)
        path.replace(target)
        log.info("The config no longer makes %s; it is now %s", path, target)
