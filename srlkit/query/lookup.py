"""What the lexicon says about a word or a frame."""

import textwrap
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property

import msgspec

from srlkit.errors import SrlkitError
from srlkit.formats.fetch import find_corpus
from srlkit.formats.framenet.glosses import FrameGlosses, Gloss
from srlkit.formats.framenet.release import Release
from srlkit.lexicon import Lexicon, Unit
from srlkit.matching import UnitMatcher
from srlkit.tables import printable
from srlkit.text.tokens import tokenize

_RELATION_NAMES = {
    "Inheritance": ("Inherits from", "Is inherited by"),
    "Perspective_on": ("Perspective on", "Has perspectives"),
    "Using": ("Uses", "Is used by"),
    "Subframe": ("Subframe of", "Has subframes"),
    "Precedes": ("Follows", "Precedes"),
    "Causative_of": ("Has causatives", "Causative of"),
    "Inchoative_of": ("Has inchoatives", "Inchoative of"),
    "See_also": ("See also", "See also"),
    "Metaphor": ("Metaphor from", "Metaphor for"),
    "ReFraming_Mapping": ("Reframed from", "Reframed as"),
}
"""As said of the child, and of the parent."""
_CORE_FIRST = ("Core", "Core-Unexpressed", "Peripheral")


class Entry(msgspec.Struct):
    """A word's sense, whose `detail` is its frame, or a role, whose `detail` is its core type."""

    name: str
    detail: str
    definition: str
    examples: tuple[str, ...]


class WordPage(msgspec.Struct):
    word: str
    senses: list[Entry]

    def as_lines(self) -> Iterator[str]:
        yield from _entries(self.senses, "", examples=2)


class FramePage(msgspec.Struct):
    frame: str
    definition: str
    examples: tuple[str, ...]
    roles: list[Entry]
    units: list[str]
    relations: dict[str, list[str]]

    def as_lines(self) -> Iterator[str]:
        yield printable(self.frame)
        yield from _glossed(Gloss(self.definition, self.examples[:3]), "  ")
        yield "\nRoles"
        yield from _entries(self.roles, "  ", examples=0)
        yield "\nLexical units"
        yield _wrapped(", ".join(self.units) or "none", "  ")
        yield "\nRelations"
        yield from (_wrapped(f"{kind}: {', '.join(frames)}", "  ") for kind, frames in self.relations.items())


class Dictionary:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def release(self) -> Release | None:
        """The installed FrameNet that this lexicon came from, which has the definitions."""
        path = find_corpus(self._lexicon.name) if self._lexicon.name.startswith("framenet_v") else None
        return Release(path) if path else None

    def look_up(self, query: str) -> WordPage | FramePage:
        """`Motion` is the frame and `motion` the word; otherwise letter case does not matter."""
        frames = {name.lower(): name for name in self._lexicon.frames}
        if query not in self._lexicon.frames and (units := self._units(query)):
            senses = [
                Entry(*unit, *FrameGlosses(self.release, unit.frame).unit(unit.name))
                for unit in sorted(units)
            ]
            return WordPage(query, senses)
        if frame := frames.get(query.lower().replace(" ", "_")):
            return self._frame(query if query in self._lexicon.frames else frame)
        words = {unit.rpartition(".")[0] for entry in self._lexicon.frames.values() for unit in entry.units}
        names = frames | {word.lower(): word for word in words}
        near = ", ".join(names[name] for name in get_close_matches(query.lower(), names, 5, 0.7))
        remedy = f"Did you mean: {near}?" if near else "Try its base form, or a synonym."
        raise SrlkitError(f"{query!r} is no word or frame in {self._lexicon.name}. {remedy}")

    def _units(self, query: str) -> list[Unit]:
        matcher, tokens = UnitMatcher(self._lexicon), tokenize(query)
        return matcher.named(query.lower()) or matcher.find(tokens).get(tuple(range(len(tokens))), [])

    def _frame(self, frame: str) -> FramePage:
        entry, glosses = self._lexicon.frames[frame], FrameGlosses(self.release, frame)
        roles = [Entry(role, kind, *glosses.role(role)) for role, kind in entry.roles.items()]
        roles.sort(key=lambda role: ([*_CORE_FIRST, role.detail].index(role.detail), role.name))
        relations: dict[str, list[str]] = {}
        for relation in self._lexicon.relations:
            names = _RELATION_NAMES.get(
                relation.kind, (f"{relation.kind}, parent", f"{relation.kind}, child")
            )
            for name, own, other in zip(
                names, (relation.child, relation.parent), (relation.parent, relation.child)
            ):
                if own == frame:
                    relations.setdefault(name, []).append(other)
        return FramePage(frame, *glosses.frame(), roles, sorted(entry.units), relations)


def _entries(entries: list[Entry], indent: str, examples: int) -> Iterator[str]:
    width = max((len(entry.name) for entry in entries), default=0)
    for entry in entries:
        yield printable(f"{indent}{entry.name:{width}}  {entry.detail}")
        yield from _glossed(Gloss(entry.definition, entry.examples[:examples]), indent + "    ")


def _glossed(gloss: Gloss, indent: str) -> list[str]:
    paragraphs = [gloss.definition, *(f"“{example}”" for example in gloss.examples)]
    return [_wrapped(paragraph, indent) for paragraph in paragraphs if paragraph]


def _wrapped(text: str, indent: str) -> str:
    return textwrap.fill(printable(text), 100, initial_indent=indent, subsequent_indent=indent)
