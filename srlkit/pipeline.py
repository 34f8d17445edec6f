"""The Python API, which the commands use too: stages run in order over a stream of records."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Unpack

from srlkit.errors import InputError, RecordError, SrlkitError
from srlkit.formats.files import is_live
from srlkit.formats.inputs import (
    Document,
    Located,
    Splitter,
    add_context,
    read_documents,
    sentences_in,
    split_document,
    text_files,
)
from srlkit.given_targets import GivenTarget, with_targets
from srlkit.models.store import Models
from srlkit.protocols import Preprocessor, Stage
from srlkit.records import Record
from srlkit.running import run_stages
from srlkit.settings import Options, Settings
from srlkit.stages.frames import ChooseFrames
from srlkit.stages.label import LabelArguments
from srlkit.stages.preprocess import Preprocess
from srlkit.stages.recognize import RecognizeArguments
from srlkit.text.sentences import split_lines
from srlkit.validation import check_record

STAGES = ("preprocess", "wsd", "argrec", "arglab")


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

    def parse(
        self, text: str, targets: Iterable[GivenTarget] | None = None, name: str = "text"
    ) -> list[Record]:
        """The sentences of a text, with ids such as `text:1`. With `targets`, only those get frames."""
        sentences = list(split_document(Record(text=_checked(text)), name, self._split))
        if targets is not None:
            sentences = with_targets(text, sentences, [targets] if isinstance(targets, str) else targets)
        stages = self._stages if targets is None else self._stages_for_given_targets
        return list(self._run((Located(name, None, record) for record in sentences), stages, read_ahead=True))

    def stream(self, items: Iterable[str | Record]) -> Iterator[Record]:
        """The sentences of many texts or records. An iterator is read only as they are needed."""
        sentences = self._sentences_of([items] if isinstance(items, str) else items)
        return self._run(sentences, self._stages, read_ahead=isinstance(items, Sequence))

    def stream_files(self, paths: Iterable[str | Path]) -> Iterator[Record]:
        """As the commands read them: prose, JSONL or CSV, perhaps gzipped; folders of those; - for stdin."""
        files = text_files(map(Path, paths), Counter())
        sentences = sentences_in(self.documents(files))
        return self._run(sentences, self._stages, read_ahead=not any(map(is_live, files)))

    def documents(self, files: Iterable[Path]) -> Iterator[Document]:
        return read_documents(
            files, self._split if "preprocess" in self.names else None, self.settings.reading
        )

    def run(self, inputs: Iterable[Located]) -> Iterator[Record]:
        """For sentences that already have their context."""
        return run_stages(self._stages, inputs, self.settings.keep_going, read_ahead=True)

    def stage(self, name: str, **changes: Unpack[Options]) -> Stage:
        settings, models = dataclasses.replace(self.settings, **changes), self.models
        builders: dict[str, Callable[[], Stage]] = {
            "preprocess": lambda: Preprocess(self.parser, settings.force, settings.skip, settings.max_tokens),
            "wsd": lambda: ChooseFrames(
                models.frames, settings.targets, settings.keep_lu, settings.top_frames, settings.threshold
            ),
            "argrec": lambda: RecognizeArguments(models.roles, settings.candidates),
            "arglab": lambda: LabelArguments(models.roles, settings.threshold),
        }
        return builders[name]()

    def model_files(self) -> list[Path]:
        own = (self.parser.files if name == "preprocess" else self.models.files(name) for name in self.names)
        return list(dict.fromkeys(file for files in own for file in files))

    def in_context(self, inputs: Iterable[Located]) -> Iterable[Located]:
        width = self.models.frames.context_width if "wsd" in self.names else 0
        return add_context(inputs, width, self.settings.context_corpus)

    @cached_property
    def _stages(self) -> list[Stage]:
        return [self.stage(name) for name in self.names]

    @cached_property
    def _stages_for_given_targets(self) -> list[Stage]:
        return [self.stage(name, targets="given") for name in self.names]

    @property
    def _split(self) -> Splitter:
        return split_lines if self.settings.one_per_line else self.parser.split

    def _sentences_of(self, items: Iterable[str | Record]) -> Iterator[Located]:
        for number, item in enumerate(items, 1):
            record = item if isinstance(item, Record) else Record(text=_checked(item))
            try:
                check_record(record)
            except RecordError as error:
                raise InputError("item", number, str(error)) from None
            yield from (
                Located("item", number, found) for found in split_document(record, str(number), self._split)
            )

    def _run(self, inputs: Iterable[Located], stages: Sequence[Stage], read_ahead: bool) -> Iterator[Record]:
        return run_stages(stages, self.in_context(inputs), self.settings.keep_going, read_ahead)


def load(*models: str | Path, **options: Unpack[Options]) -> Pipeline:
    """A parser to keep and reuse. The bundled model does whatever the given model folders do not."""
    return Pipeline(Settings([Path(model) for model in models], **options))


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected text, but got {type(text).__name__}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise SrlkitError(f"the text has a lone surrogate at {error.start}. Decode it as UTF-8.") from None
    return text
