"""Heads that find targets and choose their frames."""

from torch import Tensor, nn

from srlkit.models.neural.questions import TARGET_FORMS, UNIT_PARTS
from srlkit.training.network.layers import embedding, pick


class TargetHead(nn.Module):
    """Scores lexicon matches. Those that begin on one word compete with each other and with "none"."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Linear(width, 256)
        self.last = nn.Linear(width, 256, bias=False)
        self.form = embedding(TARGET_FORMS, 256, 0.2)
        self.parts = embedding(2**UNIT_PARTS, 256, 0.02)
        self.score = nn.Sequential(nn.GELU(), nn.Dropout(), nn.Linear(256, 1))

    def forward(self, words: Tensor, rows: Tensor, candidates: Tensor) -> Tensor:
        first, last, form, parts = candidates.unbind(1)
        ends = self.first(pick(words, rows, first)) + self.last(pick(words, rows, last))
        scores: Tensor = self.score(ends + self.form(form) + self.parts(parts))
        return scores[:, 0]


class FrameHead(nn.Module):
    """A lexical unit's score is its frame's plus that of its part of speech."""

    def __init__(self, width: int, frames: int) -> None:
        super().__init__()
        self.frames = nn.Linear(width, frames)
        self.parts = nn.Linear(width, UNIT_PARTS)
        nn.init.zeros_(self.frames.weight)

    def forward(self, words: Tensor, rows: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
        targets = (weights[:, None] @ words.index_select(0, rows))[:, 0]
        return self.frames(targets), self.parts(targets)
