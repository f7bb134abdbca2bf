"""What every script does around its call to the library: log, and fail plainly."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from collabplex.errors import CollabplexError

ERROR_MARK = "ERROR: "


class Job(Protocol):
    """The part of a script's `snakemake` object that is used here."""

    @property
    def log(self) -> Sequence[object]: ...


@contextmanager
def job(snakemake: Job, subject: str = "") -> Iterator[None]:
    """Log to the job's file and the terminal. Bad input ends in its message, not a traceback."""
    path = Path(str(snakemake.log[0]))
    path.parent.mkdir(parents=True, exist_ok=True)
    logger = logging.getLogger("collabplex")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    # On a full disk the log fails too, and must not bury the cause.
    logging.raiseExceptions = False
    prefix = f"{subject}: " if subject else ""
    file = logging.FileHandler(path, "w", encoding="utf-8")
    for handler in (file, logging.StreamHandler()):
        handler.setFormatter(logging.Formatter(f"%(levelname)s: {prefix}%(message)s"))
        logger.addHandler(handler)
    try:
        yield
    except CollabplexError as error:
        logger.error("%s", error)
        sys.exit(1)
    except OSError as error:
        logger.error("%s", f"{error}. Once that is mended, the same command goes on from here.")
        sys.exit(1)
    except Exception:
        logger.exception("The job failed")
        sys.exit(1)


def errors_since(logs: Path, start: float) -> list[str]:
    """The errors in the logs written after `start`, to be shown below Snakemake's own lines."""
    recent = [path for path in sorted(logs.rglob("*.log")) if path.stat().st_mtime >= start]
    lines = [line for path in recent for line in path.read_text("utf-8", "replace").splitlines()]
    return list(dict.fromkeys(line for line in lines if line.startswith(ERROR_MARK)))
