"""Writing a result so that it is either whole or absent."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_write(path: str | Path) -> Iterator[Path]:
    """Give a hidden file to write to, and rename it to `path` if the block ends without error."""
    target = Path(path)
    draft = target.with_name(f".unfinished.{target.name}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(text: str | Iterable[str], path: str | Path) -> None:
    """Write a text, or its pieces, as UTF-8: whole or not at all."""
    with atomic_write(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines([text] if isinstance(text, str) else text)
