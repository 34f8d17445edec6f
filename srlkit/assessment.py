"""Scoring a model: it predicts once for each thing that papers give a system."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from srlkit.choices import CandidateKind, SyntaxLayer, TargetFinder
from srlkit.evaluation.alignment import Pair, Ruler
from srlkit.evaluation.counts import Counts
from srlkit.evaluation.frames import Structure
from srlkit.evaluation.metrics import METRICS, Result, score_pairs
from srlkit.formats.inputs import Located
from srlkit.lexicon import Lexicon
from srlkit.pipeline import run_stages
from srlkit.protocols import Preprocessor, Scorer, Stage
from srlkit.records import Record, Token
from srlkit.sentence import Sentence
from srlkit.stages.frames import ChooseFrames
from srlkit.stages.label import LabelArguments
from srlkit.stages.preprocess import Preprocess
from srlkit.stages.recognize import RecognizeArguments, candidate_spans


class Assessment:
    def __init__(
        self,
        gold: Sequence[Located],
        parser: Preprocessor,
        model: Scorer,
        targets: TargetFinder = "model",
        candidates: CandidateKind | None = None,
    ) -> None:
        self._preprocess = Preprocess(parser, force=get_args(SyntaxLayer))
        self._recognize = RecognizeArguments(model, candidates)
        roles = [self._recognize, LabelArguments(model)]
        self._conditions: dict[str, list[Stage]] = {
            "tokens": [ChooseFrames(model, targets), *roles],
            "targets": [ChooseFrames(model, "given"), *roles],
            "targets+lu": [ChooseFrames(model, "given", keep_lu=True)],
            "targets+frames": roles,
        }
        self.pairs: dict[str, list[Pair]] = {given: [] for given in self._conditions}
        """Gold and predicted records, by what was given."""
        for located in gold:
            self._predict(located)

    def results(self, lexicon: Lexicon) -> dict[str, Result]:
        scored = {given: score_pairs(pairs, lexicon, given) for given, pairs in self.pairs.items()}
        if any(frame.lu for gold, _ in self.pairs["targets+lu"] for frame in gold.frames or ()):
            scored["targets+lu"]["frames_with_lu"] = scored["targets+lu"]["frames"]
        if pairs := self.pairs["targets+frames"]:
            scored["targets+frames"]["candidates"] = Result(
                [self._count_candidates(*p) for p in pairs], "targets+frames"
            )
        return {name: scored[m.given][name] for name, m in METRICS.items() if name in scored[m.given]}

    def _predict(self, located: Located) -> None:
        """All conditions in turn, while the model still remembers the sentence."""
        gold = located.record
        (parsed,) = run_stages([self._preprocess], [located._replace(record=_without_answers(gold))])
        for given, stages in self._conditions.items():
            if given == "tokens" or gold.is_annotated:
                start = replace(parsed, frames=None) if given == "tokens" else parsed
                (predicted,) = run_stages(
                    stages if gold.is_annotated else [], [located._replace(record=start)]
                )
                self.pairs[given].append(
                    (gold, replace(predicted, frames=None) if predicted.error else predicted)
                )

    def _count_candidates(self, gold: Record, predicted: Record) -> Counts:
        """Recall here is the ceiling that pruning puts on the arguments."""
        structure = Structure(gold)
        pieces = structure.pieces()
        if predicted.error or not predicted.tokens:
            return Counts(gold=len(pieces))
        sentence, ruler = Sentence(predicted), Ruler(predicted.text)
        edges = [ruler.extent((token.start, token.end))[0] for token in sentence.tokens]
        offered = {
            (target, ((edges[start][0], edges[end - 1][1]),))
            for target, frame in structure.frames.items()
            if frame.arguments is not None
            for start, end in candidate_spans(
                self._recognize.kind, sentence, sentence.words_of(frame.target)
            ).tolist()
        }
        return Counts(
            sum((piece.target, piece.extent) in offered for piece in pieces), len(offered), len(pieces)
        )


def _without_answers(gold: Record) -> Record:
    tokens = gold.tokens and tuple(Token(token.text, token.start, token.end) for token in gold.tokens)
    frames = gold.frames and tuple(replace(frame, arguments=None) for frame in gold.frames)
    return replace(gold, tokens=tokens, tree=None, frames=frames)
