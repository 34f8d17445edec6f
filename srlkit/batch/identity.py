"""What a run's output depends on, so that a resumed run or a distant worker can tell whether it changed."""

import dataclasses
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from srlkit import __version__
from srlkit.errors import InputError
from srlkit.formats.files import STANDARD_STREAM, display_name
from srlkit.pipeline import Pipeline

_NOT_OPTIONS = ("model", "stanza_dir", "context_corpus", "keep_going")
"""The first three count by their contents. The last may be added to get past a bad line."""


def models_digest(pipeline: Pipeline) -> str:
    return f"{__version__} {_digest(pipeline.model_files())}"


def describe_run(pipeline: Pipeline, files: Sequence[Path], shard: tuple[int, int] | None) -> dict[str, str]:
    """Each key names its part of the run as an error message would."""
    settings = dataclasses.asdict(pipeline.settings)
    context = [pipeline.settings.context_corpus] if pipeline.settings.context_corpus else []
    return {
        "the command": " ".join(pipeline.names),
        "the release of srlkit": __version__,
        "the input": _digest([*files, *context]),
        "the input's name": " ".join(map(display_name, files)),
        "the model": models_digest(pipeline),
        "--shard": str(shard),
        **{
            f"--{name.replace('_', '-')}": str(value)
            for name, value in settings.items()
            if name not in _NOT_OPTIONS
        },
    }


@contextmanager
def rereadable(files: Sequence[Path]) -> Iterator[None]:
    """Within this, stdin is a copy that `rewind` takes back to its start."""
    for file in files:
        if file != STANDARD_STREAM and file.exists() and not file.is_file():
            raise InputError(
                file, None, "--shard and --resume read the input twice. Pass a file, or use stdin."
            )
    if STANDARD_STREAM not in files:
        yield
        return
    original = sys.stdin
    with tempfile.TemporaryFile("w+") as copy:
        shutil.copyfileobj(original.buffer, copy.buffer)
        sys.stdin = copy
        try:
            yield
        finally:
            sys.stdin = original


def rewind(files: Sequence[Path]) -> Sequence[Path]:
    if STANDARD_STREAM in files:
        sys.stdin.buffer.seek(0)
    return files


def _digest(files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for file in files:
        rewind([file])
        with file.open("rb") if file != STANDARD_STREAM else nullcontext(sys.stdin.buffer) as stream:
            whole.update(hashlib.file_digest(stream, "sha256").digest())  # type: ignore[arg-type]
    return whole.hexdigest()
