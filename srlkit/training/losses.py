"""One forward pass over a batch, and the summed loss of each task."""

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from srlkit.arrays import padded
from srlkit.models.neural.labels import FrameIds
from srlkit.models.neural.questions import (
    describe_candidates,
    relative_positions,
    target_weights,
    unit_part,
)
from srlkit.models.neural.syntax_scores import SyntaxScores
from srlkit.training.batches import UNKNOWN, Batch, FrameExample, TargetChoice
from srlkit.training.network.layers import IMPOSSIBLE, pick
from srlkit.training.network.parser import Network

WEIGHTS = {
    "tags": 0.15,
    "upos": 0.3,
    "lemmas": 0.2,
    "arcs": 0.4,
    "deprels": 0.3,
    "chart": 0.25,
    "phrases": 0.15,
    "targets": 0.5,
    "frames": 1.0,
    "any frame": 0.3,
    "arguments": 1.0,
}
"""Syntax has a label on every word, so unweighted it would drown the frames."""

Losses = dict[str, tuple[Tensor, int]]
"""Each task's summed loss, and how many decisions it covers."""


class Objective:
    def __init__(self, network: Network, frame_ids: FrameIds, blank_piece: int) -> None:
        self._network = network
        self._frame_ids = frame_ids
        self._blank_piece = blank_piece
        self.piece_dropout = 0.0

    def __call__(self, batch: Batch) -> Losses:
        form, meaning = self._encode(batch)
        lengths = self._tensor([len(words) for words in batch.word_labels])
        syntax = self._network.syntax(form, lengths)
        losses = self._syntax(batch, syntax, lengths)
        words = meaning[:, 1:-1] + self._network.exemplar.weight * self._tensor(batch.partial)[:, None, None]
        if batch.targets:
            losses["targets"] = self._targets(batch.targets, words)
        if batch.frames:
            losses |= self._frames(batch.frames, words)
        if annotated := [frame for frame in batch.frames if frame.arguments is not None]:
            losses["arguments"] = self._arguments(annotated, words, syntax, lengths)
        return losses

    def _tensor(self, values: ArrayLike) -> Tensor:
        return torch.as_tensor(np.asarray(values), device=self._network.exemplar.weight.device)

    def _encode(self, batch: Batch) -> list[Tensor]:
        ids, shapes, first, last = (self._tensor(padded(column, 0)) for column in zip(*batch.pieces))
        mask = self._tensor(padded([np.ones_like(pieces.ids) for pieces in batch.pieces], 0))
        dropped = (torch.rand_like(ids, dtype=torch.float) < self.piece_dropout) & (shapes > 0)
        mixes = self._network.encoder(ids.masked_fill(dropped, self._blank_piece), shapes, mask)
        rows = torch.arange(len(ids), device=ids.device).repeat_interleave(first.shape[1])
        words = ((pick(mix, rows, first.flatten()) + pick(mix, rows, last.flatten())) / 2 for mix in mixes)
        return [self._network.dropout(states.view(*first.shape, -1)) for states in words]

    def _syntax(self, batch: Batch, scores: SyntaxScores[Tensor], lengths: Tensor) -> Losses:
        table = np.full((*scores.tags.shape[:2], 5), UNKNOWN)
        for row, labels in zip(table, batch.word_labels):
            row[: len(labels)] = labels
        tags, upos, edits, heads, deprels = self._tensor(table).unbind(-1)
        attached = heads != UNKNOWN
        arcs = torch.cat([attached.nonzero(), heads[attached][:, None]], 1)
        phrases = self._tensor(np.array(batch.phrases, np.int64).reshape(-1, 4))
        deprel_scores, phrase_scores = self._network.labeller(*scores.for_labeller(), arcs, phrases[:, :3])

        is_phrase = torch.zeros_like(scores.chart)
        is_phrase[phrases[:, 0], phrases[:, 1], phrases[:, 2]] = 1
        judged = _real_spans(lengths, is_phrase.shape[1]) & is_phrase.flatten(1).any(1)[:, None, None]
        chart = binary_cross_entropy_with_logits(scores.chart, is_phrase, judged.float(), reduction="sum")
        return {
            "tags": _choice(scores.tags, tags),
            "upos": _choice(scores.upos, upos),
            "lemmas": _choice(scores.edits, edits),
            "arcs": _choice(scores.arcs, heads),
            "deprels": _choice(deprel_scores, deprels[attached]),
            "chart": (chart, len(phrases)),
            "phrases": _choice(phrase_scores, phrases[:, 3]),
        }

    def _targets(self, choices: list[TargetChoice], words: Tensor) -> tuple[Tensor, int]:
        rows = self._tensor([choice.row for choice in choices for _ in choice.options])
        candidates = describe_candidates(option for choice in choices for option in choice.options)
        scores = self._network.targets(words, rows, self._tensor(candidates))
        present = self._tensor(padded([[1] * len(choice.options) for choice in choices], 0)).bool()
        table = torch.full_like(present, IMPOSSIBLE, dtype=scores.dtype).masked_scatter(present, scores)
        none = IMPOSSIBLE * self._tensor([[choice.certain_target] for choice in choices])
        answers = self._tensor([0 if choice.answer is None else choice.answer + 1 for choice in choices])
        return _choice(torch.cat([none, table], 1), answers)

    def _frames(self, examples: list[FrameExample], words: Tensor) -> Losses:
        ids = self._frame_ids.frames
        weights = target_weights([example.words for example in examples], words.shape[1])
        rows = self._tensor([example.row for example in examples])
        frames, parts = self._network.frames(words, rows, self._tensor(weights))
        option_frames = self._tensor(padded([[ids[u.frame] for u in e.options] for e in examples], 0))
        option_parts = self._tensor(padded([[unit_part(u) for u in e.options] for e in examples], 0))
        answers = self._tensor(padded([example.answers for example in examples], -1))
        options = frames.gather(1, option_frames) + parts.gather(1, option_parts)
        options = options.masked_fill(answers < 0, IMPOSSIBLE).log_softmax(1)
        return {
            "frames": (-options.masked_fill(answers < 1, IMPOSSIBLE).logsumexp(1).sum(), len(examples)),
            "any frame": _choice(frames, self._tensor([ids[example.frame] for example in examples])),
        }

    def _arguments(
        self, examples: list[FrameExample], words: Tensor, syntax: SyntaxScores[Tensor], lengths: Tensor
    ) -> tuple[Tensor, int]:
        targets = [example.words for example in examples]
        weights = target_weights(targets, words.shape[1])
        rows = self._tensor([example.row for example in examples])
        padding = torch.arange(words.shape[1], device=words.device) >= lengths[:, None]
        starts, ends, any_role, role_free = self._network.arguments(
            words,
            syntax.context,
            syntax.arcs.detach().masked_fill(padding[..., None], IMPOSSIBLE),
            syntax.chart.detach(),
            rows,
            self._tensor(weights),
            self._tensor(relative_positions(targets, weights)),
            self._tensor([self._frame_ids.frames[example.frame] for example in examples]),
            self._tensor(padded([self._frame_ids.roles[example.frame] for example in examples], -1)),
            lengths[rows],
        )
        gold = [
            (row, *argument) for row, example in enumerate(examples) for argument in example.arguments or ()
        ]
        row, first, last, role = self._tensor(np.array(gold, np.int64).reshape(-1, 4)).unbind(1)
        score = (starts[row, first, role] + ends[row, last, role] + role_free[row, first, last]).sum()
        return log_partition(any_role, lengths[rows]).sum() - score, len(examples)


def log_partition(spans: Tensor, lengths: Tensor) -> Tensor:
    """log of the summed weight of all sets of non-overlapping spans, from span scores [T, N, N].

    The forward recursion is a triangular linear system, so one solve replaces a loop over words.
    """
    size = spans.shape[1]
    identity = torch.eye(size + 1, dtype=torch.double, device=spans.device)
    weights = spans.double().masked_fill(~_real_spans(lengths, size), -torch.inf).exp()
    moves = pad(weights + identity[1:, 1:], (1, 0, 0, 1))
    totals = torch.linalg.solve_triangular(-moves, identity[:, -1:], upper=True, unitriangular=True)
    logarithm: Tensor = totals[:, 0, 0].log().float()
    return logarithm


def _real_spans(lengths: Tensor, size: int) -> Tensor:
    word = torch.arange(size, device=lengths.device)
    return (word[:, None] <= word) & (word < lengths[:, None, None])


def _choice(scores: Tensor, answers: Tensor) -> tuple[Tensor, int]:
    known = answers != UNKNOWN
    return cross_entropy(scores[known], answers[known], reduction="sum"), int(known.sum())
