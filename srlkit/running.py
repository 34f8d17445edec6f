"""Sentences through stages: one record out for each in, in order."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from srlkit.errors import InputError, RecordError, SentenceError, SrlkitError
from srlkit.formats.inputs import Located
from srlkit.protocols import SENTENCES_TOGETHER, Stage
from srlkit.records import Record
from srlkit.stages.preprocess import Preprocess

_CHARACTERS_TOGETHER = 3_000


def run_stages(
    stages: Sequence[Stage], inputs: Iterable[Located], keep_going: bool = False, read_ahead: bool = False
) -> Iterator[Record]:
    """Reading ahead lets a stage do several sentences while its code and weights are in the CPU's cache.

    Each is still done alone, so the records are the same either way.
    """
    for group in in_groups(inputs, SENTENCES_TOGETHER if read_ahead else 1, _CHARACTERS_TOGETHER):
        fault = None
        for stage in stages:
            for place, located in enumerate(group):
                try:
                    group[place] = located._replace(record=_apply(stage, located, keep_going))
                except SrlkitError as error:
                    group, fault = group[:place], error
                    break
        yield from (located.record for located in group)
        if fault:
            raise fault


def in_groups(inputs: Iterable[Located], most: int, characters: int) -> Iterator[list[Located]]:
    """A longer sentence is alone. An error in the input is raised only after all that came before it."""
    group: list[Located] = []
    size = 0
    try:
        for located in inputs:
            if group and size + len(located.record.text) > characters:
                yield group
                group, size = [], 0
            group.append(located)
            size += len(located.record.text)
            if len(group) == most:
                yield group
                group, size = [], 0
    except (SrlkitError, OSError):
        if group:
            yield group
        raise
    if group:
        yield group


def _apply(stage: Stage, located: Located, keep_going: bool) -> Record:
    source, line, record, context = located
    # Preprocessing starts afresh, so it alone retries a failed sentence.
    if record.error is not None and not (isinstance(stage, Preprocess) and record.text):
        return record
    try:
        return stage(record, context)
    except SentenceError as error:
        return replace(record, error=str(error))
    except RecordError as error:
        if not keep_going:
            raise InputError(source, line, str(error)) from None
        return replace(record, error=str(error))
