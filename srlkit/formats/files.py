"""Opening files: stdin and stdout, gzip, and output that appears whole or not at all."""

import gzip
import io
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, cast

import msgspec

from srlkit.errors import InputError

STANDARD_STREAM = Path("-")
MAX_LINE = 20_000_000
"""Characters. A line may be a whole book; past this it is hardly text."""

_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")


def display_name(path: Path) -> str:
    return "stdin" if path == STANDARD_STREAM else os.fsencode(path).decode(errors="replace")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Numbered lines of a UTF-8 file. Every kind of line end is read as a newline."""
    name, number = display_name(path), 0
    with _open_bytes(path) as stream:
        # Bad bytes are let through as surrogates so that the error can name their line.
        text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
                if bad := _first_bad_character(line):
                    byte = f"byte 0x{ord(bad[0]) & 0xFF:02x} at column {bad.start() + 1}"
                    raise InputError(name, number, f"{byte} is not UTF-8 text. Save the file as UTF-8.")
                if len(line) > MAX_LINE:
                    raise InputError(name, number, f"a line of over {MAX_LINE:,} characters. Break it up.")
                yield number, line
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(name, number + 1, f"damaged gzip data ({error}). Compress it again.") from None
        finally:
            if not text.closed:
                text.detach()


@contextmanager
def open_output(path: Path) -> Iterator[IO[bytes]]:
    """Write to stdout, or to a file that keeps its old contents unless the block succeeds."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with _replacing(path) as stream:
        if path.suffix == ".gz":
            # No name or time in the header, so equal records give equal files.
            with gzip.GzipFile("", "wb", 6, stream, mtime=0) as compressed:
                yield cast(IO[bytes], compressed)
        else:
            yield stream


def write_text(path: Path, text: str) -> None:
    with open_output(path) as stream:
        stream.write(text.encode(errors="replace"))


def write_json(path: Path, content: object, readable: bool = False) -> None:
    encoded = msgspec.json.encode(content)
    with open_output(path) as stream:
        stream.write((msgspec.json.format(encoded, indent=1) if readable else encoded) + b"\n")


def find_files(paths: Iterable[Path], suffixes: tuple[str, ...]) -> Iterator[Path]:
    """The named files, and those with one of the suffixes in the named folders."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        found = sorted(f for f in path.rglob("*") if f.name.lower().removesuffix(".gz").endswith(suffixes))
        if not found:
            raise InputError(path, None, f"no {' or '.join(suffixes)} file in this folder. Name the files.")
        yield from found


def _first_bad_character(line: str) -> re.Match[str] | None:
    """Nearly every line passes the quick checks, and never meets the slow pattern."""
    try:
        if "\0" not in line and (line.isascii() or line.encode()):
            return None
    except UnicodeEncodeError:
        pass
    return _NOT_TEXT.search(line)


def _open_bytes(path: Path) -> AbstractContextManager[IO[bytes]]:
    if path == STANDARD_STREAM:
        return nullcontext(sys.stdin.buffer)
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    # A pipe or a device is written to, never replaced, even if it leads to a file as /dev/stdout may.
    if path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd"))):
        with path.open("ab") as stream:
            yield stream
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
