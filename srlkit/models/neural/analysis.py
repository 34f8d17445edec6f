"""The syntax head's scores, decoded into tags, lemmas, dependencies and phrases."""

from collections.abc import Sequence

import numpy as np

from srlkit.decoding.arborescence import best_heads
from srlkit.decoding.spans import best_nested
from srlkit.models.neural.graphs import Array, Graphs
from srlkit.models.neural.labels import CHAIN, Labels
from srlkit.models.neural.lemmas import Lemmatizer
from srlkit.models.neural.windows import Window
from srlkit.protocols import Analysis
from srlkit.records import Span, Token
from srlkit.syntax.tree import FRAGMENTS, Bracket

_ROOT = "root"
_MAX_SPANS_PER_WORD = 4


class SyntaxDecoder:
    def __init__(
        self, graphs: Graphs, labels: Labels, lemmatizer: Lemmatizer, phrase_threshold: float
    ) -> None:
        self._graphs = graphs
        self._labels = labels
        self._lemmatizer = lemmatizer
        self._threshold = phrase_threshold
        self._root_penalty = np.array([-np.inf if label == _ROOT else 0.0 for label in labels.deprels])

    def decode(self, tokens: Sequence[Token], windows: Sequence[Window]) -> Analysis:
        """Later windows hang off the first one's root, and their trees are joined under one top."""
        analysed: list[Token] = []
        brackets: list[Bracket] = [(0, len(tokens), FRAGMENTS)] if len(windows) > 1 else []
        root = 0
        for window in windows:
            scores, start = window.syntax, window.start
            heads, spans = best_heads(scores.arcs[0]), self._phrases(scores.chart[0])
            deprels, phrases = self._graphs.run(
                "labeller",
                *scores.for_labeller(),
                np.array([(0, word, head) for word, head in enumerate(heads)], np.int64),
                np.array([(0, first, end - 1) for first, end in spans], np.int64),
            )
            for token, tag, upos, edits, head, deprel in zip(
                tokens[start : start + window.length],
                _best(scores.tags[0], self._labels.tags),
                _best(scores.upos[0], self._labels.upos),
                scores.edits[0],
                heads,
                _best(deprels + self._root_penalty, self._labels.deprels),
            ):
                head, deprel = (start + head, deprel) if head else (root, "parataxis" if root else _ROOT)
                lemma = self._lemmatizer.lemma(token.form, tag, edits)
                analysed.append(
                    Token(token.text, token.start, token.end, lemma, tag, upos, head, deprel, token.word)
                )
            for (first, end), chain in zip(spans, _best(phrases, self._labels.phrases)):
                brackets += [(start + first, start + end, label) for label in chain.split(CHAIN)]
            root = root or heads.index(0) + 1
        return Analysis(analysed, brackets)

    def _phrases(self, chart: Array) -> list[Span]:
        """The tree with the most expected correct brackets, each charged the threshold."""
        gains = 0.5 + 0.5 * np.tanh(chart / 2) - self._threshold
        firsts, lasts = (gains > 0).nonzero()
        found = zip(gains[firsts, lasts].tolist(), firsts.tolist(), lasts.tolist())
        likeliest = sorted((span for span in found if span[1] <= span[2]), reverse=True)
        spans = {
            (first, last + 1): gain for gain, first, last in likeliest[: _MAX_SPANS_PER_WORD * len(chart)]
        }
        return best_nested(spans | {(0, len(chart)): 1.0})


def _best(scores: Array, labels: Sequence[str]) -> list[str]:
    return [labels[best] for best in scores.argmax(-1).tolist()]
