"""A whole release as train, dev, test and exemplar records, with its lexicon."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from srlkit.formats.framenet.frames import read_lexicon
from srlkit.formats.framenet.release import Release
from srlkit.formats.framenet.sentences import read_sentences
from srlkit.formats.framenet.split import part_of
from srlkit.lexicon import Lexicon
from srlkit.matching import learn_irregular_forms
from srlkit.records import Record, fingerprint


def read_corpus(path: Path, left_out: Counter[str]) -> tuple[Lexicon, dict[str, list[Record]]]:
    release = Release(path)
    lexicon = read_lexicon(release)
    parts: dict[str, list[Record]] = {"train": [], "dev": [], "test": []}
    for record in _read_folder(release, "fulltext", left_out):
        parts[part_of(str(record.doc))].append(record)

    # Ids do not reveal every copy of a held-out sentence; its text does.
    held_out = {fingerprint(record.text) for record in parts["dev"] + parts["test"]}
    train = [record for record in parts["train"] if fingerprint(record.text) not in held_out]
    left_out["training sentences that are also in dev or test"] += len(parts["train"]) - len(train)
    full_text = held_out | {fingerprint(record.text) for record in train}

    parts["train"] = train
    parts["dev"] = [_fully_annotated(record, left_out) for record in parts["dev"]]
    parts["test"] = [_with_arguments_decided(record) for record in parts["test"]]
    parts["exemplars"] = _exemplars(release, full_text, left_out)
    irregular = learn_irregular_forms(lexicon, train + parts["exemplars"])
    return replace(lexicon, irregular=irregular), {
        name: records for name, records in parts.items() if records
    }


def _read_folder(release: Release, folder: str, left_out: Counter[str]) -> Iterator[Record]:
    for file in release.files(folder):
        yield from read_sentences(release.parse(file), PurePosixPath(file).stem, left_out)


def _fully_annotated(record: Record, left_out: Counter[str]) -> Record:
    """The standard dev set omits frames whose arguments were never annotated."""
    frames = tuple(frame for frame in record.frames or () if frame.arguments is not None)
    left_out["dev frames whose arguments were never annotated"] += len(record.frames or ()) - len(frames)
    return replace(record, frames=frames, partial=not frames)


def _with_arguments_decided(record: Record) -> Record:
    """The standard test set keeps such frames, and scores them as having no arguments."""
    return replace(record, frames=tuple(replace(f, arguments=f.arguments or ()) for f in record.frames or ()))


def _exemplars(release: Release, full_text: set[str], left_out: Counter[str]) -> list[Record]:
    """One record for each text: a sentence that illustrates several units gathers their frames."""
    by_text: dict[str, Record] = {}
    for record in _read_folder(release, "lu", left_out):
        if not record.frames:
            left_out["exemplars without a target"] += 1
        elif fingerprint(record.text) in full_text:
            left_out["exemplars that are also full text"] += 1
        elif earlier := by_text.get(record.text):
            frames = tuple(dict.fromkeys((earlier.frames or ()) + record.frames))
            by_text[record.text] = replace(earlier, frames=frames)
        else:
            by_text[record.text] = replace(record, id=f"{record.doc}:{record.id}", doc=None)
    return list(by_text.values())
