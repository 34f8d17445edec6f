"""Frames, their roles, their lexical units and the relations between them."""

from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import msgspec

from srlkit.errors import InputError, RecordError

LEXICON_FILE = "lexicon.json"


class Unit(NamedTuple):
    """One sense of a word, such as `buy.v` in `Commerce_buy`."""

    name: str
    frame: str

    @property
    def pos(self) -> str:
        return self.name.rpartition(".")[2]


class FrameEntry(msgspec.Struct, frozen=True):
    roles: dict[str, str]
    """Each role's core type: Core, Core-Unexpressed, Peripheral or Extra-Thematic."""
    units: dict[str, tuple[str, ...]]
    """Each lexical unit's words."""


class Relation(msgspec.Struct, frozen=True, array_like=True):
    kind: str
    parent: str
    child: str
    roles: dict[str, str]
    """The child's roles to the parent's."""


class Lexicon(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    frames: dict[str, FrameEntry]
    relations: tuple[Relation, ...] = ()
    irregular: dict[str, tuple[str, ...]] = {}
    """Word forms that no suffix rule leads back to their lemmas."""
    common_roles: dict[str, str] = {}
    """Roles that every frame has, as PropBank's do. With these, a frame need not be listed."""

    def __contains__(self, frame: object) -> bool:
        return frame in self.frames or (frame is not None and bool(self.common_roles))

    def roles(self, frame: str) -> dict[str, str]:
        own = self.frames[frame].roles if frame in self.frames else {}
        return self.common_roles | own if self.common_roles else own

    def known(self, frame: str | None) -> str:
        """The frame's name, once it is sure to be in this lexicon."""
        if frame is None:
            raise RecordError("a target has no frame. Run `srlkit wsd --targets given` first.")
        if frame not in self:
            near = get_close_matches(frame.capitalize(), self.frames, n=1)
            remedy = f"Did you mean {near[0]}?" if near else "Use a model or lexicon that has it."
            raise RecordError(f"the frame {frame!r} is not in the lexicon {self.name}. {remedy}")
        return frame

    def is_core(self, frame: str | None, role: str | None) -> bool:
        return self.roles(frame or "").get(role or "") == "Core"


def load_lexicon(path: Path) -> Lexicon:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Lexicon)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(path, None, f"not a lexicon ({error}). `srlkit import` writes one.") from None


def lexicon_beside(corpus: Path) -> Path | None:
    """The lexicon that `import` wrote next to a corpus, if there is one."""
    path = corpus.parent / LEXICON_FILE
    return path if path.is_file() else None
