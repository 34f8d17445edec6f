"""Heads for tags, lemmas, dependencies and phrases."""

import torch
from torch import Tensor, nn

from srlkit.models.neural.labels import Labels
from srlkit.models.neural.syntax_scores import SyntaxScores
from srlkit.training.network.layers import IMPOSSIBLE, BiLSTM, DistanceBias, pick, projection

_PAIR = 192


class SyntaxHead(nn.Module):
    """Biaffine arcs (Dozat and Manning 2017) and a biaffine chart of spans."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.lstm = BiLSTM(width, 256)
        self.merge = nn.Linear(256, width)
        self.dropout = nn.Dropout()
        self.sizes = [len(labels.tags), len(labels.upos), len(labels.edits)]
        self.tagger = nn.Linear(width, sum(self.sizes))
        self.arc_ends = projection(width, 2 * _PAIR)
        self.arc_match = nn.Linear(_PAIR, _PAIR)
        self.arc_distance = DistanceBias(12)
        self.span_edges = projection(2 * width, 2 * _PAIR)
        self.span_match = nn.Linear(_PAIR, _PAIR)
        self.span_width = DistanceBias(24, start=-2.5)

    def forward(self, words: Tensor, lengths: Tensor | None = None) -> SyntaxScores[Tensor]:
        """`words` has the opening and closing marks, and `lengths` leaves them out."""
        recurrent = self.lstm(words, None if lengths is None else lengths + 2)
        context = self.dropout(words + self.merge(recurrent))
        tags, upos, edits = self.tagger(context[:, 1:-1]).split(self.sizes, -1)

        dependents, heads = self.arc_ends(context[:, :-1]).split(_PAIR, -1)
        arcs = self.arc_distance(self.arc_match(dependents) @ heads.transpose(1, 2) / 2)[:, 1:]
        if lengths is not None:
            beyond = torch.arange(arcs.shape[-1], device=arcs.device) > lengths[:, None, None]
            arcs = arcs.masked_fill(beyond, IMPOSSIBLE)

        # A phrase opens and closes between words, so each edge sees the word on either side.
        openings, closings = self.span_edges(torch.cat([context[:, :-1], context[:, 1:]], -1)).split(
            _PAIR, -1
        )
        openings, closings = openings[:, :-1], closings[:, 1:]
        chart = self.span_width(self.span_match(openings) @ closings.transpose(1, 2) / 2)
        return SyntaxScores(
            context,
            tags,
            upos,
            edits,
            arcs.log_softmax(-1),
            chart,
            dependents[:, 1:],
            heads,
            openings,
            closings,
        )


class PairLabeller(nn.Module):
    """Labels a chosen arc or span from the states of its two ends."""

    def __init__(self, width: int, count: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(projection(2 * (width + _PAIR), 256), nn.Linear(256, count))

    def forward(self, *ends: Tensor) -> Tensor:
        scores: Tensor = self.layers(torch.cat(ends, -1))
        return scores


class SyntaxLabeller(nn.Module):
    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.deprels = PairLabeller(width, len(labels.deprels))
        self.phrases = PairLabeller(width, len(labels.phrases))

    def forward(
        self,
        context: Tensor,
        dependents: Tensor,
        heads: Tensor,
        openings: Tensor,
        closings: Tensor,
        arcs: Tensor,
        spans: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """`arcs` has rows of sentence, word and head; `spans` of sentence, first and last word."""
        row, word, head = arcs.unbind(1)
        deprels = self.deprels(
            pick(context, row, word + 1),
            pick(dependents, row, word),
            pick(context, row, head),
            pick(heads, row, head),
        )
        row, first, last = spans.unbind(1)
        phrases = self.phrases(
            pick(context, row, first + 1),
            pick(openings, row, first),
            pick(context, row, last + 1),
            pick(closings, row, last),
        )
        return deprels, phrases
