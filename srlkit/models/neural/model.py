"""The neural model as a preprocessor and a scorer."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from srlkit.arrays import Probabilities, padded, softmax
from srlkit.decoding.spans import span_marginals
from srlkit.lexicon import LEXICON_FILE, Lexicon, Unit
from srlkit.models.folder import MANIFEST_FILE, Manifest, check_format, damaged, read_json
from srlkit.models.neural.analysis import SyntaxDecoder
from srlkit.models.neural.graphs import Array, Graphs
from srlkit.models.neural.labels import FrameIds, Labels
from srlkit.models.neural.lemmas import LemmaTable, Lemmatizer
from srlkit.models.neural.manifest import LABELS_FILE, LEMMAS_FILE, TOKENIZER_FILE, NeuralManifest
from srlkit.models.neural.pieces import PieceSplitter
from srlkit.models.neural.questions import (
    describe_candidates,
    relative_positions,
    target_weights,
    unit_part,
)
from srlkit.models.neural.windows import Window, by_window, cut_windows
from srlkit.protocols import SENTENCES_TOGETHER, Analysis
from srlkit.records import Span, Token, Words
from srlkit.sentence import Predicate, Sentence
from srlkit.syntax.candidates import Spans
from srlkit.text.sentences import split_sentences
from srlkit.text.tokens import tokenize

_JSON_FILES = (MANIFEST_FILE, LEXICON_FILE, LABELS_FILE, LEMMAS_FILE, TOKENIZER_FILE)
_MAX_SPAN_SCORE = 25.0
_REMEMBERED = SENTENCES_TOGETHER + 4
"""Windows. A long sentence has several."""
_CELLS_AT_ONCE = 500_000
"""Targets times words squared. This bounds the memory of the argument head."""


class NeuralModel:
    """Each sentence is encoded alone and unpadded, so its result cannot depend on its neighbours."""

    context_width = 0

    def __init__(self, folder: Path) -> None:
        check_format(folder / MANIFEST_FILE, read_json(folder / MANIFEST_FILE, Manifest), "neural")
        self.folder = folder
        self._manifest = read_json(folder / MANIFEST_FILE, NeuralManifest)
        self.decoding = self._manifest.decoding
        self.learned = self._manifest.learned
        self.lexicon = read_json(folder / LEXICON_FILE, Lexicon)
        self._ids = FrameIds(self.lexicon)
        self._graphs = Graphs(folder)
        # Stages ask about the same few sentences in turn; remembering them makes `parse` a single pass.
        self._read = lru_cache(maxsize=1)(self._read_words)
        self._window = lru_cache(_REMEMBERED)(self._encode)
        self._argument_scores = lru_cache(_REMEMBERED)(self._run_argument_head)

    @property
    def files(self) -> list[Path]:
        return sorted([*self.folder.glob("*.onnx"), *(self.folder / name for name in _JSON_FILES)])

    @cached_property
    def splitter(self) -> PieceSplitter:
        path = self.folder / TOKENIZER_FILE
        try:
            return PieceSplitter(Tokenizer.from_buffer(path.read_bytes()), self._manifest.special_pieces)
        except (OSError, ValueError) as error:
            raise damaged(path, error) from None

    def split(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        return split_sentences(lines)

    def tokenize(self, text: str) -> tuple[Token, ...]:
        return tokenize(text)

    def analyse(self, tokens: Sequence[Token]) -> Analysis:
        analysis = self._syntax.decode(tokens, self._windows(tokens))
        return analysis if "tree" in self.learned else analysis._replace(brackets=None)

    def score_targets(self, sentence: Sentence, matches: Mapping[Words, Sequence[Unit]]) -> Sequence[float]:
        targets = list(matches)
        odds = [0.0] * len(targets)
        for window, places in by_window(self._windows(sentence.tokens), targets):
            candidates = describe_candidates((window.local(targets[p]), matches[targets[p]]) for p in places)
            (scores,) = self._graphs.run("targets", window.words, np.zeros(len(places), np.int64), candidates)
            for place, score in zip(places, scores.tolist()):
                odds[place] = math.exp(min(score, 100))
        rivals = [1.0] * len(sentence.tokens)
        for words, odd in zip(targets, odds):
            rivals[words[0]] += odd
        return [odd / rivals[words[0]] for words, odd in zip(targets, odds)]

    def score_frames(
        self, sentence: Sentence, targets: Sequence[Words], options: Sequence[Sequence[Unit]]
    ) -> Sequence[Probabilities]:
        found: list[Probabilities] = [np.ones(1)] * len(targets)
        for window, places in by_window(self._windows(sentence.tokens), targets):
            weights = target_weights([window.local(targets[place]) for place in places], window.length)
            scores = self._graphs.run("frames", window.words, np.zeros(len(places), np.int64), weights)
            for place, frames, parts in zip(places, *scores):
                if len(options[place]) > 1:
                    sums = [frames[self._ids.frames[u.frame]] + parts[unit_part(u)] for u in options[place]]
                    found[place] = softmax(np.array(sums))
        return found

    def score_spans(
        self, sentence: Sentence, predicates: Sequence[Predicate], candidates: Sequence[Spans]
    ) -> Sequence[Probabilities]:
        found = [np.zeros(len(spans)) for spans in candidates]
        for window, places in self._argument_groups(sentence, predicates):
            _, _, scores = self._argument_scores(window, tuple(predicates[place] for place in places))
            rows = np.repeat(np.arange(len(places)), [len(candidates[place]) for place in places])
            starts, ends = (np.concatenate([candidates[place] for place in places]) - window.start).T
            inside = (starts >= 0) & (ends <= window.length)
            cells = rows[inside], starts[inside], ends[inside]
            weights = np.zeros((len(places), window.length + 1, window.length + 1))
            weights[cells] = np.exp(np.minimum(scores[cells[0], cells[1], cells[2] - 1], _MAX_SPAN_SCORE))
            probabilities, taken = np.zeros(len(rows)), 0
            probabilities[inside] = span_marginals(weights)[cells]
            for place in places:
                found[place] = probabilities[taken : (taken := taken + len(candidates[place]))]
        return found

    def score_roles(
        self, sentence: Sentence, predicates: Sequence[Predicate], arguments: Sequence[Sequence[Span]]
    ) -> Sequence[Probabilities]:
        found: list[Probabilities] = [np.zeros((0, 0))] * len(predicates)
        for window, places in self._argument_groups(sentence, predicates):
            starts, ends, _ = self._argument_scores(window, tuple(predicates[place] for place in places))
            edges = [
                (row, start, end - 1) for row, place in enumerate(places) for start, end in arguments[place]
            ]
            table = np.array(edges, np.int64).reshape(-1, 3)
            firsts, lasts = (table[:, 1:] - window.start).clip(0, window.length - 1).T
            probabilities, taken = softmax(starts[table[:, 0], firsts] + ends[table[:, 0], lasts]), 0
            for place in places:
                roles = len(self._ids.roles[predicates[place].frame])
                found[place] = probabilities[taken : (taken := taken + len(arguments[place])), :roles]
        return found

    @cached_property
    def _syntax(self) -> SyntaxDecoder:
        labels = read_json(self.folder / LABELS_FILE, Labels)
        lemmatizer = Lemmatizer(labels.edits, read_json(self.folder / LEMMAS_FILE, LemmaTable), self.lexicon)
        return SyntaxDecoder(self._graphs, labels, lemmatizer, self.decoding.phrase_threshold)

    def _windows(self, tokens: Sequence[Token]) -> list[Window]:
        return self._read(tuple([token.form for token in tokens]))

    def _read_words(self, words: tuple[str, ...]) -> list[Window]:
        sizes = [len(self.splitter.word_pieces(word)[0]) for word in words]
        spans = cut_windows(words, sizes, self._manifest.window - 2)
        return [self._window(words[start:end], start) for start, end in spans]

    def _encode(self, words: tuple[str, ...], start: int) -> Window:
        return Window(self._graphs, self.splitter, words, start)

    def _argument_groups(
        self, sentence: Sentence, predicates: Sequence[Predicate]
    ) -> list[tuple[Window, list[int]]]:
        groups = []
        for window, places in by_window(self._windows(sentence.tokens), [p.words for p in predicates]):
            size = max(1, _CELLS_AT_ONCE // window.length**2)
            groups += [(window, places[start : start + size]) for start in range(0, len(places), size)]
        return groups

    def _run_argument_head(self, window: Window, predicates: tuple[Predicate, ...]) -> list[Array]:
        targets = [window.local(predicate.words) for predicate in predicates]
        weights = target_weights(targets, window.length)
        return self._graphs.run(
            "arguments",
            window.words,
            window.syntax.context,
            window.syntax.arcs,
            window.syntax.chart,
            np.zeros(len(predicates), np.int64),
            weights,
            relative_positions(targets, weights),
            np.array([self._ids.frames[predicate.frame] for predicate in predicates], np.int64),
            padded([self._ids.roles[predicate.frame] or [-1] for predicate in predicates], -1),
        )
