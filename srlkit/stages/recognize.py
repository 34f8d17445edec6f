"""Argument recognition: which spans are arguments of each frame."""

from msgspec.structs import replace

from srlkit.arrays import Probabilities
from srlkit.choices import CandidateKind
from srlkit.context import NO_CONTEXT, Context
from srlkit.decoding.spans import best_disjoint
from srlkit.protocols import RoleScorer
from srlkit.records import Argument, Record, rounded
from srlkit.sentence import Sentence
from srlkit.syntax.candidates import Spans

_PREDICATES_AT_ONCE = 32
"""Bounds the memory that an enormous sentence's candidates take."""


class RecognizeArguments:
    def __init__(self, model: RoleScorer, candidates: CandidateKind | None = None) -> None:
        self._model = model
        self._kind = candidates or model.decoding.candidates

    def __call__(self, record: Record, context: Context = NO_CONTEXT) -> Record:
        sentence = Sentence(record, context)
        if not (predicates := sentence.predicates(self._model.lexicon)):
            return record
        found = []
        for start in range(0, len(predicates), _PREDICATES_AT_ONCE):
            group = predicates[start : start + _PREDICATES_AT_ONCE]
            candidates = [sentence.candidates(self._kind, predicate.words) for predicate in group]
            scores = self._model.score_spans(sentence, group, candidates)
            found += [self._decode(sentence, *scored) for scored in zip(candidates, scores)]
        frames = tuple(
            replace(frame, arguments=own if self._model.lexicon.roles(predicate.frame) else ())
            for frame, predicate, own in zip(sentence.frames(), predicates, found)
        )
        return replace(record, frames=frames)

    def _decode(self, sentence: Sentence, spans: Spans, probabilities: Probabilities) -> tuple[Argument, ...]:
        threshold = self._model.decoding.argument_threshold
        passed = (probabilities > threshold).nonzero()[0]
        likely = {(s, e): p for (s, e), p in zip(spans[passed].tolist(), probabilities[passed].tolist())}
        arguments = []
        for first, beyond in best_disjoint({span: score - threshold for span, score in likely.items()}):
            start, end = sentence.tokens[first].start, sentence.tokens[beyond - 1].end
            text, score = sentence.record.text[start:end], rounded(likely[first, beyond])
            arguments.append(Argument(text=text, start=start, end=end, span_score=score))
        return tuple(arguments)
