"""The lexicon, from frame/*.xml and frRelation.xml."""

from collections.abc import Iterator

from srlkit.formats.framenet.release import Element, Release, attribute, children
from srlkit.lexicon import FrameEntry, Lexicon, Relation

JUNK_FRAME = "Test35"
"""Left in release 1.5 by mistake."""


def read_lexicon(release: Release) -> Lexicon:
    frames = {attribute(frame, "name"): _entry(frame) for frame in map(release.parse, release.files("frame"))}
    frames.pop(JUNK_FRAME, None)
    relations = (r for r in _relations(release) if r.parent in frames and r.child in frames)
    return Lexicon(release.name, frames, tuple(relations))


def _entry(frame: Element) -> FrameEntry:
    return FrameEntry(
        roles={attribute(role, "name"): role.get("coreType", "Core") for role in children(frame, "FE")},
        units={attribute(unit, "name"): _lexemes(unit) for unit in children(frame, "lexUnit")},
    )


def _lexemes(unit: Element) -> tuple[str, ...]:
    lexemes = sorted(children(unit, "lexeme"), key=lambda lexeme: lexeme.get("order", "").zfill(3))
    return tuple(attribute(lexeme, "name") for lexeme in lexemes)


def _relations(release: Release) -> Iterator[Relation]:
    if not release.has("frRelation.xml"):
        return
    for kind in children(release.parse("frRelation.xml"), "frameRelationType"):
        for link in children(kind, "frameRelation"):
            yield Relation(
                attribute(kind, "name"),
                attribute(link, "superFrameName"),
                attribute(link, "subFrameName"),
                {
                    attribute(r, "subFEName"): attribute(r, "superFEName")
                    for r in children(link, "FERelation")
                },
            )
