"""Opening files: stdin and stdout, gzip, and output that appears whole or not at all."""

import codecs
import gzip
import io
import os
import re
import shutil
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, cast

import msgspec

from srlkit.errors import InputError

STANDARD_STREAM = Path("-")
MAX_LINE = 20_000_000
"""Characters. A line may be a whole book; past this it is hardly text."""

GZIP_FAULTS = (gzip.BadGzipFile, EOFError, zlib.error)
_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")


def display_name(path: Path) -> str:
    return "stdin" if path == STANDARD_STREAM else os.fsencode(path).decode(errors="replace")


def read_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Numbered lines of text. Every kind of line end is read as a newline.

    Without `encoding` the file is UTF-8, and errors do not offer --encoding.
    """
    return checked_lines(display_name(path), decoded_lines(path, encoding), encoding)


def decoded_lines(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    """Bad bytes are let through as surrogates, so that an error can name their line."""
    name, number = display_name(path), 0
    codec = codecs.lookup(encoding or "utf-8").name
    with open_bytes(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig" if codec == "utf-8" else codec, "surrogateescape")
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
                if "\0" in line:
                    raise InputError(name, number, bad_byte(line, encoding))
                if len(line) > MAX_LINE:
                    raise InputError(name, number, f"a line of over {MAX_LINE:,} characters. Break it up.")
                yield number, line
        except UnicodeError as error:
            raise InputError(name, number + 1, f"not {codec} text ({error}). Correct --encoding.") from None
        except GZIP_FAULTS as error:
            raise InputError(name, number + 1, f"damaged gzip data ({error}). Compress it again.") from None
        finally:
            if not text.closed:
                text.detach()


def checked_lines(
    source: str, lines: Iterable[tuple[int, str]], encoding: str | None
) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if problem := bad_byte(line, encoding):
            raise InputError(source, number, problem)
        yield number, line


def bad_byte(line: str, encoding: str | None) -> str:
    """What is wrong with a line's first byte that is not text, if it has one."""
    try:
        # Nearly every line passes these quick checks, and never meets the slow pattern.
        if "\0" not in line and (line.isascii() or line.encode()):
            return ""
    except UnicodeEncodeError:
        pass
    if (bad := _NOT_TEXT.search(line)) is None:
        return ""
    byte = f"byte 0x{ord(bad[0]) & 0xFF:02x} at column {bad.start() + 1}"
    other = ", or name its encoding, as in --encoding cp1252 or utf-16" if encoding else ""
    return f"{byte} is not {(encoding or 'utf-8').upper()} text. Save the file as UTF-8 text{other}."


def open_bytes(path: Path) -> AbstractContextManager[IO[bytes]]:
    if path == STANDARD_STREAM:
        return nullcontext(sys.stdin.buffer)
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def suffix_of(path: Path) -> str:
    """In lower case, and looking past `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_output(path: Path) -> Iterator[IO[bytes]]:
    """Write to stdout, or to a file that keeps its old contents unless the block succeeds."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with _replacing(path) as stream:
        if path.suffix.lower() == ".gz":
            # No name or time in the header, so equal records give equal files.
            with gzip.GzipFile("", "wb", 6, stream, mtime=0) as compressed:
                yield cast(IO[bytes], compressed)
        else:
            yield stream


def is_live(path: Path) -> bool:
    """Whether its next line may be long in coming, so that nothing should wait for it."""
    return path == STANDARD_STREAM or not path.is_file()


def write_text(path: Path, text: str) -> None:
    with open_output(path) as stream:
        stream.write(text.encode(errors="replace"))


def write_json(path: Path, content: object, readable: bool = False) -> None:
    encoded = msgspec.json.encode(content)
    with open_output(path) as stream:
        stream.write((msgspec.json.format(encoded, indent=1) if readable else encoded) + b"\n")


def find_files(
    paths: Iterable[Path], wanted: Callable[[Path], bool], passed_over: Counter[str]
) -> Iterator[Path]:
    """The named files, and the wanted ones in the named folders. Hidden files are never wanted."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        below = sorted(f for f in path.rglob("*") if not any(p[0] == "." for p in f.relative_to(path).parts))
        files = [file for file in below if file.is_file()]
        if not (found := list(filter(wanted, files))):
            raise InputError(
                path, None, "this folder has no file of a kind that can be read. Name the files."
            )
        passed_over[f"files of other kinds in {path}"] += len(files) - len(found)
        yield from found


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
