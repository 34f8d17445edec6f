"""Definitions and example sentences, read from an installed release when they are asked for."""

import html
import re
from collections import Counter
from typing import NamedTuple

from srlkit.formats.framenet.release import Element, Release, attribute, children
from srlkit.formats.framenet.sentences import read_sentences

_EXAMPLE = re.compile(r"<ex>(.*?)</ex>", re.DOTALL)


class Gloss(NamedTuple):
    definition: str = ""
    examples: tuple[str, ...] = ()


class FrameGlosses:
    """All are empty where there is no release, or it lacks the frame."""

    def __init__(self, release: Release | None, frame: str) -> None:
        self._release = release
        file = f"frame/{frame}.xml"
        self._root = release.parse(file) if release and file in release.files("frame") else None

    def frame(self) -> Gloss:
        return _gloss(self._root)

    def role(self, name: str) -> Gloss:
        return _gloss(self._child("FE", name))

    def unit(self, name: str) -> Gloss:
        if (unit := self._child("lexUnit", name)) is None or self._release is None:
            return Gloss()
        file = f"lu/lu{attribute(unit, 'ID')}.xml"
        sentences = (
            read_sentences(self._release.parse(file), "", Counter()) if self._release.has(file) else ()
        )
        shortest = sorted((record.text for record in sentences if record.frames), key=len)[:2]
        return Gloss(re.sub(r"^(COD|FN): *", "", _gloss(unit).definition), tuple(shortest))

    def _child(self, kind: str, name: str) -> Element | None:
        found = children(self._root, kind) if self._root is not None else ()
        return next((child for child in found if child.get("name") == name), None)


def _gloss(element: Element | None) -> Gloss:
    """A definition is markup kept as text, with its examples inside it."""
    markup = (element.findtext("{*}definition") if element is not None else "") or ""
    examples = filter(None, map(_plain, _EXAMPLE.findall(markup)))
    return Gloss(_plain(markup.partition("<ex>")[0]), tuple(examples))


def _plain(markup: str) -> str:
    markup = re.sub(r"<fex[^>]*>[CDI]NI</fex>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())
