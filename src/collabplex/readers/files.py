"""The files behind a `path` setting, opened whatever their compression."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast

from tqdm import tqdm
from xopen import xopen

from collabplex.errors import CollabplexError, quoted

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


@dataclass(frozen=True)
class Source:
    """One file, on disk or in a zip archive."""

    path: Path
    archive: zipfile.ZipFile | None = None
    member: zipfile.ZipInfo | None = None

    def __str__(self) -> str:
        return f"{self.path}/{self.member.filename}" if self.member else str(self.path)

    @property
    def name(self) -> str:
        """The file's own name in lower case, without the ending of a compression."""
        name = PurePosixPath(self.member.filename if self.member else self.path.name.lower())
        return (name.stem if name.suffix.lower() in COMPRESSED else name.name).lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes. A long read shows its progress, and a broken one names the file."""
        try:
            with ExitStack() as stack:
                if self.archive and self.member:
                    raw, size = self.archive.open(self.member), self.member.file_size
                else:
                    raw, size = self.path.open("rb"), self.path.stat().st_size
                stack.enter_context(raw)
                if size > 20_000_000:
                    raw = io.BufferedReader(_Progress(raw, size, self.name), 1 << 20)
                    stack.enter_context(raw)
                yield cast(IO[bytes], stack.enter_context(xopen(raw, "rb", threads=0)))
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            cut_short = isinstance(error, EOFError | gzip.BadGzipFile | zipfile.BadZipFile)
            advice = " It is cut short or damaged: fetch it again." if cut_short else ""
            raise CollabplexError(f"{self} cannot be read ({error}).{advice}") from None

    @contextmanager
    def text(self, encoding: str = "utf-8") -> Iterator[IO[str]]:
        """The file as text, with its line ends as they are."""
        codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
        try:
            with self.open() as stream, io.TextIOWrapper(stream, codec, newline="") as text:
                yield text
        except UnicodeError:
            raise CollabplexError(
                f"{self} is not {encoding} text. Save it as UTF-8, or set `encoding` (Excel "
                'writes cp1252 for "CSV", and utf-16 for "Unicode Text").'
            ) from None


class _Progress(io.RawIOBase):
    """Passes a file through, and reports how much of it has been read."""

    def __init__(self, file: IO[bytes], size: int, name: str) -> None:
        self.file = file
        self.bar = tqdm(total=size, desc=name, unit="B", unit_scale=True, delay=3, mininterval=3)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        chunk = self.file.read(len(buffer))
        buffer[: len(chunk)] = chunk
        self.bar.update(len(chunk))
        return len(chunk)

    def close(self) -> None:
        self.bar.close()
        super().close()


def sources(paths: Sequence[Path], endings: tuple[str, ...]) -> list[Source]:
    """The files that `paths` name, and those in its folders and archives with such an ending."""
    found: dict[str, Source] = {}
    for path in paths:
        inside = list(_files_in(path))
        if path.is_dir() or path.suffix.lower() == ".zip":
            inside = [source for source in inside if source.name.endswith(endings)]
            if not inside:
                raise CollabplexError(f"{path} holds no file that ends in {quoted(endings)}.")
        found.update((str(source), source) for source in inside)
    return list(found.values())


def _files_in(path: Path) -> Iterator[Source]:
    if path.is_dir():
        for entry in sorted(path.iterdir()):
            if not _is_hidden(entry.name):
                yield from _files_in(entry)
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise CollabplexError(f"{path} is cut short, or is no zip archive.") from None
        for member in archive.infolist():
            if not member.is_dir() and not any(map(_is_hidden, member.filename.split("/"))):
                yield Source(path, archive, member)
    else:
        yield Source(path)


def _is_hidden(name: str) -> bool:
    """Whether this is what macOS or Office leaves beside a file."""
    return name.startswith((".", "~$", "__MACOSX")) and name != "."
