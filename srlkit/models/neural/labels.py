"""What each of the network's outputs stands for."""

import msgspec

from srlkit.lexicon import Lexicon
from srlkit.models.neural.lemmas import Edit

CHAIN = "+"
"""Joins the labels of phrases that share a span, outermost first."""


class Labels(msgspec.Struct, frozen=True):
    tags: tuple[str, ...]
    upos: tuple[str, ...]
    edits: tuple[Edit, ...]
    deprels: tuple[str, ...]
    phrases: tuple[str, ...]


class FrameIds:
    """Frames and their roles, numbered in the lexicon's order."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.frames = {name: number for number, name in enumerate(lexicon.frames)}
        self.roles: dict[str, range] = {}
        self.role_count = 0
        for name, entry in lexicon.frames.items():
            self.roles[name] = range(self.role_count, self.role_count + len(entry.roles))
            self.role_count += len(entry.roles)
