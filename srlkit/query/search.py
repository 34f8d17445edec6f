"""Finding records by frame, target and the words in a role."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import msgspec

from srlkit.errors import InputError, RecordError, SrlkitError
from srlkit.formats.files import display_name, read_lines
from srlkit.formats.jsonl import decode_lines
from srlkit.lexicon import Lexicon
from srlkit.query.relations import RoleMap, related_frames
from srlkit.records import SCHEMA, Argument, Frame, Token, covering, words_of
from srlkit.syntax.heads import dependency_head
from srlkit.text.tokens import tokenize

ANY_ROLE = "*"


class _Skimmed(msgspec.Struct, gc=False):
    """A record with its tokens left undecoded, since most records are ruled out by their frames."""

    text: str
    schema: int = SCHEMA
    frames: tuple[Frame, ...] | None = None
    tokens: msgspec.Raw = msgspec.Raw(b"null")
    error: str | None = None


class Hit(NamedTuple):
    line: str
    tokens: Sequence[Token]
    frames: list[Frame]


class Query:
    """All conditions must hold of one frame. Letter case never matters."""

    def __init__(
        self,
        lexicon: Lexicon,
        frames: Sequence[str] = (),
        targets: Sequence[str] = (),
        roles: Sequence[str] = (),
        relations: Collection[str] | None = None,
        counted: str | None = None,
    ) -> None:
        self._role_maps: dict[str, RoleMap | None] = {}
        names = {name.lower(): name for name in lexicon.frames}
        for frame in frames if relations is not None else ():
            for name, roles_of in related_frames(
                lexicon, lexicon.known(names.get(frame.lower(), frame)), relations or ()
            ).items():
                self._role_maps.setdefault(name.lower(), {k.lower(): v.lower() for k, v in roles_of.items()})
        self._role_maps |= dict.fromkeys(map(str.lower, frames))
        self._targets = [(target.lower(), _words(target)) for target in targets]
        self._roles = [
            (role.strip().lower(), _words(words)) for role, _, words in (r.partition("=") for r in roles)
        ]
        wanted = [targets, *([role.partition("=")[2]] for role in roles if "=" in role)]
        self._clues = [[_clue(text) for text in alternatives] for alternatives in wanted if alternatives]
        self._counted = counted and counted.lower()
        self._lexicon = lexicon
        self._asked = {*map(str.lower, frames), *(role for role, _ in self._roles), self._counted or ANY_ROLE}
        self._frames = [names[frame.lower()] for frame in frames if frame.lower() in names]
        self._seen = {ANY_ROLE}

    def search(self, paths: Iterable[Path]) -> Iterator[Hit]:
        skim, decode_tokens = (
            msgspec.json.Decoder(_Skimmed).decode,
            msgspec.json.Decoder(tuple[Token, ...] | None).decode,
        )
        for path in paths:
            for number, line in read_lines(path):
                try:
                    record = skim(line)
                    if record.schema != SCHEMA or (record.frames is None and record.error is None):
                        raise RecordError("this record has no frames. Run `srlkit parse` first.")
                    frames = [frame for frame in record.frames or () if self._has_names(frame)]
                    if frames and self._may_have_words(line):
                        tokens = decode_tokens(record.tokens) or tokenize(record.text)
                        if frames := [frame for frame in frames if self._has_words(frame, tokens)]:
                            yield Hit(line, tokens, frames)
                except (msgspec.DecodeError, RecordError, RecursionError) as error:
                    # The full reader words the fault best, and passes over a blank line.
                    if list(decode_lines(display_name(path), [(number, line)])):
                        raise InputError(display_name(path), number, str(error)) from None

    def count(self, hits: Iterable[Hit]) -> Counter[str]:
        """The head lemmas of the counted role."""
        fillers: Counter[str] = Counter()
        for _, tokens, frames in hits:
            for argument in (
                found for frame in frames for found in self._filling(frame, self._counted or "")
            ):
                start, end = covering(tokens, argument.start, argument.end)
                if start < end:
                    head = tokens[dependency_head(tokens, start, end)]
                    fillers[head.lemma or head.form.lower()] += 1
        return fillers

    def check_spelling(self) -> None:
        """After a search that found nothing: refuse a name that neither the lexicon nor the records have."""
        frames = self._frames or self._lexicon.frames
        known = [
            *self._lexicon.frames,
            *(role for frame in frames for role in self._lexicon.frames[frame].roles),
        ]
        names = {name.lower(): name for name in known}
        for name in sorted(self._asked - self._seen - names.keys()):
            near = " or ".join(names[found] for found in get_close_matches(name, names, 2))
            remedy = f"Did you mean {near}?" if near else "`srlkit lookup` lists frames and roles."
            raise SrlkitError(f"{name!r} is no frame or role here. {remedy}")

    def _has_names(self, frame: Frame) -> bool:
        name = (frame.frame or "").lower()
        if self._role_maps and name not in self._role_maps:
            return False
        self._seen.add(name)
        return not self._roles or all(self._filling(frame, role) for role, _ in self._roles)

    def _may_have_words(self, line: str) -> bool:
        """A cheap test of the raw line, which saves decoding most records' tokens."""
        line = line.lower() if self._clues else line
        return all(any(clue in line for clue in alternatives) for alternatives in self._clues)

    def _has_words(self, frame: Frame, tokens: Sequence[Token]) -> bool:
        if self._targets:
            unit, own = (frame.lu or "").lower(), [tokens[word] for word in words_of(tokens, frame.target)]
            names = (unit, unit.rpartition(".")[0])
            if not any(name in names or (len(own) == len(w) and _holds(own, w)) for name, w in self._targets):
                return False
        return all(
            any(
                _holds(tokens[slice(*covering(tokens, a.start, a.end))], words)
                for a in self._filling(frame, role)
            )
            for role, words in self._roles
            if words
        )

    def _filling(self, frame: Frame, role: str) -> Sequence[Argument]:
        if role == ANY_ROLE or not frame.arguments:
            return frame.arguments or ()
        mapped = self._role_maps.get((frame.frame or "").lower())
        own = role if mapped is None else mapped.get(role)
        found = [argument for argument in frame.arguments or () if (argument.role or "").lower() == own]
        if found:
            self._seen.add(role)
        return found


def _words(text: str) -> list[str]:
    return [token.text for token in tokenize(text.lower())]


def _clue(text: str) -> str:
    """A part of some words that JSON spells as it is."""
    return max(re.findall("[a-z]+", next(iter(_words(text)), "")), key=len, default="")


def _holds(tokens: Sequence[Token], words: Sequence[str]) -> bool:
    """Whether the words occur in a row, each as a lemma or as written."""
    forms = [(token.form.lower(), (token.lemma or "").lower()) for token in tokens]
    return any(
        all(word in form for word, form in zip(words, forms[start:]))
        for start in range(len(forms) - len(words) + 1)
        if words[0] in forms[start]
    )
