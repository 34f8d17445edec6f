"""The lexicon of a trained model: a published one, extended with what the corpus adds."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from srlkit.lexicon import LEXICON_FILE, FrameEntry, Lexicon, load_lexicon
from srlkit.matching import UnitMatcher, unit_name
from srlkit.models.folder import BUNDLED
from srlkit.records import Record, words_of
from srlkit.syntax.particles import lemmas_of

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
                seen.setdefault(frame.frame, {}).update(
                    (a.role, "Core") for a in frame.arguments or () if a.role
                )
    labels = sorted({role for own in seen.values() for role in own})
    if labels and all(map(_PROPBANK_ROLE.fullmatch, labels)):
        return Lexicon("corpus", {}, common_roles=dict.fromkeys(labels, "Core"))
    roles = {name: entry.roles for name, entry in (bundled.frames | base.frames).items()}
    for name, own in seen.items():
        roles[name] = roles.get(name, {}) | own | roles.get(name, {})
    return Lexicon(base.name, {name: FrameEntry(own, {}) for name, own in roles.items()})


def sense_lexicon(path: Path | None, records: Iterable[Record]) -> Lexicon:
    """Without a file, FrameNet's units are used only if they cover most of the corpus's."""
    base = load_lexicon(path or BUNDLED / LEXICON_FILE)
    seen = [
        (record.tokens, words, frame)
        for record in records
        for frame in record.frames or ()
        if record.tokens and frame.frame and (words := words_of(record.tokens, frame.target))
    ]
    matcher = UnitMatcher(base)
    new = [
        (tokens, words, frame)
        for tokens, words, frame in seen
        if all(unit.frame != frame.frame for unit in matcher.units(tokens, words))
    ]
    if path is None and 2 * len(new) > len(seen):
        base, new = Lexicon("corpus", {}), seen
    frames = dict(base.frames)
    for tokens, words, frame in new:
        entry, lemmas = frames.get(frame.frame or "", _EMPTY), lemmas_of(tokens, words)
        name = frame.lu if frame.lu and frame.lu not in entry.units else unit_name(tokens, words)
        if lemmas not in entry.units.values():
            frames[frame.frame or ""] = replace(entry, units={name: lemmas} | entry.units)
    return replace(base, frames=frames, relations=())


def neural_lexicon(path: Path | None, records: Sequence[Record]) -> Lexicon:
    """Units and roles together. The frames and roles of `path` keep their order, and new ones follow."""
    senses, roles = sense_lexicon(path, records), role_lexicon(path, records)
    frames = {
        name: FrameEntry(entry.roles | roles.roles(name), entry.units)
        for name, entry in senses.frames.items()
    }
    relations = load_lexicon(path or BUNDLED / LEXICON_FILE).relations
    relations = tuple(r for r in relations if r.parent in frames and r.child in frames)
    return replace(senses, frames=frames, relations=relations)
