"""The lexicon of a trained model: a published one, extended with what the corpus adds."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from srlkit.lexicon import LEXICON_FILE, FrameEntry, Lexicon, load_lexicon
from srlkit.matching import UnitMatcher, unit_name
from srlkit.models.folder import BUNDLED
from srlkit.records import Record
from srlkit.sentence import Sentence

_EMPTY = FrameEntry({}, {})
_PROPBANK_ROLE = re.compile(r"([RC]-)?A(RG)?[0-9AM](-.*)?", re.IGNORECASE)


def role_lexicon(path: Path | None, records: Iterable[Record]) -> Lexicon:
    """It covers the bundled model's frames too, so that the two can share a pipeline.

    PropBank's roles are the same for every roleset, so a corpus of those needs no list of frames.
    """
    bundled = load_lexicon(BUNDLED / LEXICON_FILE)
    base = load_lexicon(path) if path else bundled
    seen: dict[str, dict[str, str]] = {}
    for record in records:
        for frame in record.frames or ():
            if frame.frame is not None:
                seen.setdefault(frame.frame, {}).update((a.role, "Core") for a in frame.arguments or () if a.role)
    labels = sorted({role for own in seen.values() for role in own})
    if labels and all(map(_PROPBANK_ROLE.fullmatch, labels)):
        return Lexicon("corpus", {}, common_roles=dict.fromkeys(labels, "Core"))
    roles = {name: entry.roles for name, entry in (bundled.frames | base.frames).items()}
    for name, own in seen.items():
        roles[name] = roles.get(name, {}) | own | roles.get(name, {})
    return Lexicon(base.name, {name: FrameEntry(own, {}) for name, own in roles.items()})


def sense_lexicon(path: Path | None, sentences: list[Sentence]) -> Lexicon:
    """Without a file, FrameNet's units are used only if they cover most of the corpus's."""
    base = load_lexicon(path or BUNDLED / LEXICON_FILE)
    seen = [(s, s.words_of(frame.target), frame) for s in sentences for frame in s.frames() if frame.frame]
    matcher = UnitMatcher(base)
    new = [
        (sentence, words, frame)
        for sentence, words, frame in seen
        if all(unit.frame != frame.frame for unit in matcher.units(sentence.tokens, words))
    ]
    if path is None and 2 * len(new) > len(seen):
        base, new = Lexicon("corpus", {}), seen
    frames = dict(base.frames)
    for sentence, words, frame in new:
        entry = frames.get(frame.frame or "", _EMPTY)
        lemmas = tuple(sentence.phrases.lemmas[word].lower() for word in words)
        name = frame.lu if frame.lu and frame.lu not in entry.units else unit_name(sentence.tokens, words)
        if lemmas not in entry.units.values():
            frames[frame.frame or ""] = replace(entry, units={name: lemmas} | entry.units)
    return replace(base, frames=frames, relations=())
