"""Stages run in order over a stream of records."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from srlkit.choices import CandidateKind, Parser, SyntaxLayer, TargetFinder
from srlkit.errors import InputError, RecordError, SentenceError
from srlkit.formats.inputs import Located
from srlkit.models.store import load_model
from srlkit.protocols import Stage
from srlkit.records import Record
from srlkit.stages.frames import ChooseFrames
from srlkit.stages.label import LabelArguments
from srlkit.stages.preprocess import Preprocess
from srlkit.stages.recognize import RecognizeArguments


@dataclass(frozen=True)
class Settings:
    model: Path | None = None
    parser: Parser = "builtin"
    force: Sequence[SyntaxLayer] = ()
    skip: Sequence[SyntaxLayer] = ()
    targets: TargetFinder = "model"
    keep_lu: bool = False
    candidates: CandidateKind | None = None


def build_stages(names: Sequence[str], settings: Settings) -> list[Stage]:
    """The named stages, sharing one model and so one encoder pass."""
    model = load_model(settings.model)
    builders: dict[str, Callable[[], Stage]] = {
        "preprocess": lambda: Preprocess(model, settings.force, settings.skip),
        "wsd": lambda: ChooseFrames(model, settings.targets, settings.keep_lu),
        "argrec": lambda: RecognizeArguments(model, settings.candidates),
        "arglab": lambda: LabelArguments(model),
    }
    return [builders[name]() for name in names]


def run_stages(stages: Sequence[Stage], inputs: Iterable[Located]) -> Iterator[Record]:
    """One record out for each in. A sentence passes every stage before the next is read."""
    for source, line, record in inputs:
        try:
            for stage in stages:
                # Preprocessing starts afresh, so it alone retries a failed sentence.
                if record.error is None or isinstance(stage, Preprocess):
                    record = stage(record)
        except SentenceError as error:
            record = replace(record, error=str(error))
        except RecordError as error:
            raise InputError(source, line, str(error)) from None
        yield record
