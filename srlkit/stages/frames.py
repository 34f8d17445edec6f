"""Word sense disambiguation: find the targets and choose a frame for each."""

from collections.abc import Sequence

from msgspec.structs import replace

from srlkit.arrays import Probabilities
from srlkit.choices import TargetFinder
from srlkit.context import NO_CONTEXT, Context
from srlkit.lexicon import Unit
from srlkit.matching import UnitMatcher, unit_name
from srlkit.protocols import FrameScorer
from srlkit.records import Alternative, Frame, Record, Target, Words, rounded, target_from_words
from srlkit.sentence import Sentence
from srlkit.stages.targets import targets_by_lexicon, targets_by_model

Question = tuple[Target, Words, Sequence[Unit]]


class ChooseFrames:
    def __init__(
        self,
        model: FrameScorer,
        targets: TargetFinder = "model",
        keep_lu: bool = False,
        top: int = 1,
        threshold: float = 0.0,
    ) -> None:
        self._model = model
        self._targets = targets
        self._keep_lu = keep_lu
        self._top = top
        self._threshold = threshold
        self._matcher = UnitMatcher(model.lexicon)

    def __call__(self, record: Record, context: Context = NO_CONTEXT) -> Record:
        sentence = Sentence(record, context)
        given = self._targets == "given"
        questions = self._given(sentence) if given else self._found(sentence)
        frames: tuple[Frame, ...] = ()
        if questions:
            targets, words, options = zip(*questions)
            frames = tuple(
                map(self._best_frame, targets, options, self._model.score_frames(sentence, words, options))
            )
        frames = tuple(frame for frame in frames if (frame.score or 0.0) >= self._threshold)
        return replace(record, frames=frames, partial=record.partial and given)

    def _best_frame(self, target: Target, options: Sequence[Unit], probabilities: Probabilities) -> Frame:
        """A frame may hold several of the options (`walk.v`, `walk.n`), and gets the sum of them."""
        totals: dict[str, float] = {}
        units: dict[str, str] = {}
        for score, unit in sorted(zip(probabilities.tolist(), options), key=lambda scored: -scored[0]):
            totals[unit.frame] = totals.get(unit.frame, 0.0) + score
            units.setdefault(unit.frame, unit.name)
        ranked = sorted(totals, key=lambda frame: -totals[frame])
        scores = self._model.decoding.calibrated_frames([totals[frame] for frame in ranked])
        best, *others = (Alternative(f, units[f], rounded(s)) for f, s in zip(ranked[: self._top], scores))
        alternatives = tuple(other for other in others if other.score >= self._threshold)
        return Frame(target=target, frame=best.frame, lu=best.lu, score=best.score, alternatives=alternatives)

    def _found(self, sentence: Sentence) -> list[Question]:
        if not (matches := self._matcher.find(sentence.tokens)):
            return []
        if self._targets == "model" and self._model.decoding.learned_targets:
            chosen = targets_by_model(self._model, sentence, matches)
        else:
            chosen = targets_by_lexicon(sentence, matches)
        return [(target_from_words(sentence.record.text, sentence.tokens, w), w, matches[w]) for w in chosen]

    def _given(self, sentence: Sentence) -> list[Question]:
        questions: list[Question] = []
        for frame in sentence.frames("Add `frames` with the targets, or leave out --targets given."):
            words = sentence.words_of(frame.target)
            named = self._matcher.named(frame.lu) if self._keep_lu and frame.lu else []
            options = named or self._matcher.units(sentence.tokens, words)
            if not options:
                name = (self._keep_lu and frame.lu) or unit_name(sentence.tokens, words)
                options = [
                    Unit(name, known) for known, entry in self._model.lexicon.frames.items() if entry.units
                ]
            spelled = " ".join(sentence.record.text[start:end] for start, end in frame.target.spans)
            questions.append((replace(frame.target, text=spelled), words, options))
        return questions
