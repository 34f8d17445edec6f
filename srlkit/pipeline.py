"""Stages run in order over a stream of records."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from srlkit.choices import CandidateKind, InputFormat, Parser, SyntaxLayer, TargetFinder
from srlkit.errors import InputError, RecordError, SentenceError
from srlkit.formats.inputs import Located, add_context, read_located, read_sentences
from srlkit.models.store import Models
from srlkit.protocols import Preprocessor, Stage
from srlkit.records import Record
from srlkit.stages.frames import ChooseFrames
from srlkit.stages.label import LabelArguments
from srlkit.stages.preprocess import Preprocess
from srlkit.stages.recognize import RecognizeArguments
from srlkit.text.sentences import split_lines

STAGES = ("preprocess", "wsd", "argrec", "arglab")


@dataclass(frozen=True)
class Settings:
    model: Sequence[Path] = ()
    one_per_line: bool = False
    input_format: InputFormat = "auto"
    parser: Parser = "builtin"
    lang: str = "en"
    stanza_dir: Path | None = None
    force: Sequence[SyntaxLayer] = ()
    skip: Sequence[SyntaxLayer] = ()
    max_tokens: int | None = None
    targets: TargetFinder = "model"
    keep_lu: bool = False
    context_corpus: Path | None = None
    candidates: CandidateKind | None = None


class Pipeline:
    """Some or all of the stages. Those that use the neural model share one encoder pass."""

    def __init__(self, settings: Settings, names: Sequence[str] = STAGES) -> None:
        self.settings = settings
        self.models = Models(settings.model)
        self.models.require(names)
        self.names = names

    @cached_property
    def parser(self) -> Preprocessor:
        if self.settings.parser == "builtin":
            return self.models.parser
        from srlkit.models.stanza import StanzaParser

        return StanzaParser(self.settings.lang, self.settings.stanza_dir, "tree" not in self.settings.skip)

    def stage(self, name: str) -> Stage:
        settings, models = self.settings, self.models
        builders: dict[str, Callable[[], Stage]] = {
            "preprocess": lambda: Preprocess(self.parser, settings.force, settings.skip, settings.max_tokens),
            "wsd": lambda: ChooseFrames(models.frames, settings.targets, settings.keep_lu),
            "argrec": lambda: RecognizeArguments(models.roles, settings.candidates),
            "arglab": lambda: LabelArguments(models.roles),
        }
        return builders[name]()

    def run(self, paths: Iterable[Path]) -> Iterator[Record]:
        if "preprocess" in self.names:
            split = split_lines if self.settings.one_per_line else self.parser.split
            inputs = read_sentences(paths, split, self.settings.input_format)
        else:
            inputs = read_located(paths)
        return run_stages([self.stage(name) for name in self.names], self.in_context(inputs))

    def in_context(self, inputs: Iterable[Located]) -> Iterable[Located]:
        width = self.models.frames.context_width if "wsd" in self.names else 0
        return add_context(inputs, width, self.settings.context_corpus)


def run_stages(stages: Sequence[Stage], inputs: Iterable[Located]) -> Iterator[Record]:
    """One record out for each in. A sentence passes every stage before the next is read."""
    for source, line, record, context in inputs:
        try:
            for stage in stages:
                # Preprocessing starts afresh, so it alone retries a failed sentence.
                if record.error is None or isinstance(stage, Preprocess):
                    record = stage(record, context)
        except SentenceError as error:
            record = replace(record, error=str(error))
        except RecordError as error:
            raise InputError(source, line, str(error)) from None
        yield record
