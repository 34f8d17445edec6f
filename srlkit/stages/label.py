"""Argument labelling: which of its frame's roles each argument has."""

from msgspec.structs import replace

from srlkit.arrays import Probabilities
from srlkit.context import NO_CONTEXT, Context
from srlkit.errors import RecordError
from srlkit.protocols import RoleScorer
from srlkit.records import Frame, Record, rounded
from srlkit.sentence import Sentence


class LabelArguments:
    def __init__(self, model: RoleScorer, threshold: float = 0.0) -> None:
        self._threshold = threshold
        self._model = model

    def __call__(self, record: Record, context: Context = NO_CONTEXT) -> Record:
        sentence = Sentence(record, context)
        predicates = sentence.predicates(self._model.lexicon)
        frames = record.frames or ()
        if frames and all(frame.arguments is None for frame in frames):
            raise RecordError("this record's frames have no argument spans. Run `srlkit argrec` first.")
        spans = [[sentence.span_of(argument) for argument in frame.arguments or ()] for frame in frames]
        if not any(spans):
            return record
        scores = self._model.score_roles(sentence, predicates, spans)
        return replace(
            record, frames=tuple(self._label(record.text, *scored) for scored in zip(frames, scores))
        )

    def _label(self, text: str, frame: Frame, probabilities: Probabilities) -> Frame:
        if not frame.arguments:
            return frame
        roles = list(self._model.lexicon.roles(frame.frame or ""))
        if not roles:
            raise RecordError(f"the frame {frame.frame} has no roles. Remove its arguments.")
        rows: list[list[float]] = probabilities.tolist()
        arguments, discounts = list(frame.arguments), [1.0] * len(roles)
        # The surest argument chooses first, and a role once taken is less attractive to the rest.
        for place in sorted(range(len(rows)), key=lambda place: -max(rows[place])):
            row, argument = rows[place], arguments[place]
            best = max(range(len(roles)), key=lambda role: row[role] * discounts[role])
            discounts[best] = self._model.decoding.repeated_role
            joint = row[best] * (1.0 if argument.span_score is None else argument.span_score)
            score = rounded(self._model.decoding.calibrated_role(joint))
            spelled = text[argument.start : argument.end]
            arguments[place] = replace(argument, role=roles[best], text=spelled, score=score)
        return replace(frame, arguments=tuple(a for a in arguments if (a.score or 0.0) >= self._threshold))
