"""Argument labelling: which of its frame's roles each argument has."""

from msgspec.structs import replace

from srlkit.errors import RecordError
from srlkit.protocols import Probabilities, Scorer
from srlkit.records import Frame, Record, rounded
from srlkit.sentence import Sentence


class LabelArguments:
    def __init__(self, model: Scorer) -> None:
        self._model = model

    def __call__(self, record: Record) -> Record:
        sentence = Sentence(record)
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
        roles = list(self._model.lexicon.frames[frame.frame or ""].roles)
        if not roles:
            raise RecordError(f"the frame {frame.frame} has no roles. Remove its arguments.")
        arguments = []
        for argument, row in zip(frame.arguments, probabilities.tolist()):
            best = max(row)
            score = rounded(best * (1.0 if argument.span_score is None else argument.span_score))
            spelled = text[argument.start : argument.end]
            arguments.append(replace(argument, role=roles[row.index(best)], text=spelled, score=score))
        return replace(frame, arguments=tuple(arguments))
