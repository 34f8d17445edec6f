"""A corpus as the feature-based models train on it: parsed, with held-out text removed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from srlkit.errors import InputError, RecordError, SentenceError
from srlkit.formats.inputs import Located, add_context, read_located
from srlkit.models.store import bundled_model
from srlkit.records import Record, fingerprint
from srlkit.sentence import Sentence
from srlkit.stages.preprocess import Preprocess


class Corpus:
    """Reads its files anew on each pass, so that a large one is never held in memory."""

    def __init__(
        self,
        paths: Sequence[Path],
        report: Callable[[str], None],
        held_out: Path | None = None,
        context_width: int = 0,
        context_corpus: Path | None = None,
    ) -> None:
        self.name = ", ".join(map(str, paths))
        self._paths = paths
        self._piped: dict[Path, list[Located]] = {}
        self._report = report
        self._held_out = {
            fingerprint(found.record.text) for found in read_located([held_out] if held_out else [])
        }
        self._width = context_width
        self._context_corpus = context_corpus

    def records(self) -> Iterator[Record]:
        """The usable records, as they stand in the files."""
        return (located.record for located in self._read() if self._is_usable(located.record))

    def sentences(self) -> Iterator[Sentence]:
        for located in add_context(self._read(), self._width, self._context_corpus):
            if self._is_usable(located.record):
                try:
                    sentence = Sentence(self._parsed(located.record), located.context)
                    _check(sentence)
                except (RecordError, SentenceError) as error:
                    raise InputError(located.source, located.line, str(error)) from None
                yield sentence

    def require_frames(self) -> None:
        """Refuse a corpus that has nothing to learn from, and say what will be used."""
        total = annotated = usable = 0
        for _, _, record, _ in self._read():
            total += 1
            if any(frame.frame for frame in record.frames or ()):
                annotated += 1
                usable += self._is_usable(record)
        if not usable:
            cause = "the corpus is empty" if not total else "no record has a frame"
            cause = "every sentence is held out for dev, or failed" if annotated else cause
            remedy = "Pass annotated records; `srlkit import` makes them."
            raise InputError(self.name, None, f"there is no data to train on: {cause}. {remedy}")
        skipped = (
            f", leaving out {annotated - usable:,} that are in dev or failed" if usable < annotated else ""
        )
        self._report(f"training on {usable:,} sentences from {self.name}{skipped}")

    def _read(self) -> Iterator[Located]:
        for path in self._paths:
            if path not in self._piped and not path.is_file():  # A pipe can be read only once.
                self._piped[path] = list(read_located([path]))
            yield from self._piped[path] if path in self._piped else read_located([path])

    def _is_usable(self, record: Record) -> bool:
        held_out = self._held_out and fingerprint(record.text) in self._held_out
        return record.is_annotated and record.error is None and bool(record.text.strip()) and not held_out

    def _parsed(self, record: Record) -> Record:
        if record.tree is not None or any(token.head for token in record.tokens or ()):
            return record
        return self._preprocess(record)

    @cached_property
    def _preprocess(self) -> Preprocess:
        self._report(f"{self.name} is not preprocessed, so the bundled English model parses it")
        return Preprocess(bundled_model())


def _check(sentence: Sentence) -> None:
    """Meet a record's faults here, where its file and line are known."""
    _ = sentence.phrases
    for frame in sentence.frames():
        sentence.words_of(frame.target)
        for argument in frame.arguments or ():
            sentence.span_of(argument)
