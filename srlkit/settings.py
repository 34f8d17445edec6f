"""How a pipeline is set up. The command line's options have the same names."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypedDict, get_args

from srlkit.choices import CandidateKind, InputFormat, Parser, SyntaxLayer, TargetFinder


class Reading(NamedTuple):
    """How input files are read."""

    input_format: InputFormat = "auto"
    encoding: str | None = None
    text_field: str = "text"
    keep_going: bool = False


RECORDS = Reading()


class Options(TypedDict, total=False):
    """The keywords of `srlkit.load`."""

    one_per_line: bool
    input_format: InputFormat
    encoding: str
    text_field: str
    keep_going: bool
    parser: Parser
    lang: str
    stanza_dir: Path | None
    force: Sequence[SyntaxLayer]
    skip: Sequence[SyntaxLayer]
    max_tokens: int | None
    targets: TargetFinder
    keep_lu: bool
    context_corpus: Path | None
    candidates: CandidateKind | None
    top_frames: int
    threshold: float


@dataclass(frozen=True)
class Settings:
    model: Sequence[Path] = ()
    one_per_line: bool = False
    input_format: InputFormat = "auto"
    encoding: str = "utf-8"
    text_field: str = "text"
    keep_going: bool = False
    parser: Parser = "builtin"
    lang: str = "en"
    stanza_dir: Path | None = None
    force: Sequence[SyntaxLayer] = ()
    skip: Sequence[SyntaxLayer] = ()
    max_tokens: int | None = None
    targets: TargetFinder = "model"
    keep_lu: bool = False
    context_corpus: Path | None = None
    candidates: CandidateKind | None = None
    top_frames: int = 1
    threshold: float = 0.0

    @property
    def reading(self) -> Reading:
        return Reading(self.input_format, self.encoding, self.text_field, self.keep_going)

    def __post_init__(self) -> None:
        named = [
            (self.input_format, InputFormat),
            (self.parser, Parser),
            (self.targets, TargetFinder),
            (self.candidates or "spans", CandidateKind),
        ]
        for value, kind in [*named, *((layer, SyntaxLayer) for layer in (*self.force, *self.skip))]:
            if value not in get_args(kind):
                raise ValueError(f"{value!r} is not one of {', '.join(get_args(kind))}.")
        if self.keep_lu and self.targets != "given":
            raise ValueError("--keep-lu needs --targets given.")
        if both := set(self.force) & set(self.skip):
            raise ValueError(f"{min(both)} cannot be both forced and skipped.")
        if self.parser == "builtin" and self.lang.lower() not in ("en", "english"):
            raise ValueError("the built-in parser reads only English. Add --parser stanza.")
        if self.top_frames < 1 or not 0 <= self.threshold <= 1:
            raise ValueError("--top-frames is at least 1, and --threshold is from 0 to 1.")
