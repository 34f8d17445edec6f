"""Output that survives a kill: FILE.part holds the records so far, and FILE.part.json says whose they are.

One record comes out for each sentence, so the count of whole lines is all the state there is.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from srlkit.errors import InputError
from srlkit.formats.files import open_output


class Outcome(msgspec.Struct):
    """What the closing summary needs of a record."""

    id: str | int | None = None
    error: str | None = None


@contextmanager
def open_journal(path: Path, run: dict[str, str], recall: Callable[[Outcome], None]) -> Iterator[IO[bytes]]:
    """`recall` gets each record that is already done. The file appears when the block succeeds."""
    path = path.resolve()
    part, label = path.with_name(f"{path.name}.part"), path.with_name(f"{path.name}.part.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    with part.open("a+b") as stream:
        _lock(stream, part)
        if stream.seek(0, os.SEEK_END):
            _check(label, run, part)
            _keep_whole_lines(stream, recall)
        else:
            with label.open("wb") as file:
                file.write(msgspec.json.encode(run))
                _sync(file)
        yield stream
        _sync(stream)
        if path.suffix.lower() == ".gz":
            stream.seek(0)
            with open_output(path) as compressed:
                shutil.copyfileobj(stream, compressed)
            part.unlink()
        else:
            if path.exists():
                shutil.copymode(path, part)
            part.replace(path)
        label.unlink()


def _lock(stream: IO[bytes], part: Path) -> None:
    import fcntl

    try:
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(
            part, None, "another run is writing this. Wait for it, or choose another -o."
        ) from None
    except OSError:
        pass  # Some cluster file systems have no locks, and the run is still worth doing there.


def _check(label: Path, run: dict[str, str], part: Path) -> None:
    try:
        earlier = msgspec.json.decode(label.read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        problem = f"{label.name} is missing or damaged, so this cannot be resumed. Delete it to start again."
        raise InputError(part, None, problem) from None
    if changed := [name for name, value in run.items() if earlier.get(name) != value]:
        problem = (
            f"{changed[0]} changed since this run began. Change it back, or delete this file to start again."
        )
        raise InputError(part, None, problem)


def _keep_whole_lines(stream: IO[bytes], recall: Callable[[Outcome], None]) -> None:
    """A kill or a full disk leaves half a line, and a power cut may leave zeros."""
    decoder, end = msgspec.json.Decoder(Outcome), stream.seek(0)
    for line in stream:
        try:
            outcome = decoder.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError):
            break
        if not line.endswith(b"\n"):
            break
        recall(outcome)
        end += len(line)
    stream.seek(end)
    stream.truncate()


def _sync(stream: IO[bytes]) -> None:
    stream.flush()
    os.fsync(stream.fileno())
