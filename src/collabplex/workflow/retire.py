"""Results that the config no longer makes must not pass for current ones."""

import contextlib
import itertools
import logging
from collections.abc import Sequence
from pathlib import Path

from collabplex.workflow.plan import is_among
from collabplex.workflow.recipes import Recipes

log = logging.getLogger(__name__)

RETIRED = Path("results/work/retired")


def retire_all_but(kept: Sequence[str]) -> None:
    """Move the results that the workflow once wrote, and that are not `kept`, out of the way."""
    recipes = Recipes()
    for file in sorted(recipes.keys() - set(kept)):
        path = Path(file)
        is_result = path.parts[:1] == ("results",) and ".." not in path.parts
        if not (is_result and recipes[file] and path.is_file()):
            continue
        if not is_among(path, ["results/work", *kept]):
            target = _free_name(RETIRED / path.relative_to("results"))
            target.parent.mkdir(parents=True, exist_ok=True)
            path.rename(target)
            # A file that appears under this name later is not ours.
            recipes.record([file], "")
            log.info("The config no longer makes %s; it is now %s", path, target)
            with contextlib.suppress(OSError):
                path.parent.rmdir()


def _free_name(path: Path) -> Path:
    """Number the name if it is taken, since a config may read what was retired before."""
    numbered = (path.with_stem(f"{path.stem}.{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())
