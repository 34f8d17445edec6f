"""The features that weighed most in a feature-based model's decisions."""

from collections.abc import Iterator
from typing import NamedTuple

from srlkit.errors import SrlkitError
from srlkit.models.classic.groups import Evidence
from srlkit.models.classic.roles import RoleModel
from srlkit.models.classic.senses import SenseModel
from srlkit.models.store import Models
from srlkit.sentence import Predicate, Sentence
from srlkit.tables import printable


class Explanation(NamedTuple):
    id: str | int | None
    stage: str
    target: str
    text: str
    label: str
    features: Evidence

    def as_lines(self) -> Iterator[str]:
        claim = {"wsd": "evokes", "argrec": "is an argument of", "arglab": "has the role"}[self.stage]
        yield printable(f'{self.id}  {self.stage}: "{self.text}" {claim} {self.label}')
        yield from (printable(f"  {weight:+7.3f}  {feature}") for feature, weight in self.features)
        if not self.features:
            yield "    no feature weighed: training saw fewer than two answers here"
        yield ""


class Explainer:
    """Explains what a record says, whether the model predicted that or it is gold."""

    def __init__(self, models: Models, top: int) -> None:
        self._senses = models.frames if isinstance(models.frames, SenseModel) else None
        self._roles = models.roles if isinstance(models.roles, RoleModel) else None
        self._top = top
        if self._senses is None and self._roles is None:
            raise SrlkitError(
                "a neural model has no features to show. Pass a --model from train-wsd or train-srl."
            )

    def explain(self, sentence: Sentence) -> Iterator[Explanation]:
        record = sentence.record
        for frame in sentence.frames():
            if frame.frame is None:
                continue
            predicate = Predicate(sentence.words_of(frame.target), frame.frame)
            target = " ".join(record.text[start:end] for start, end in frame.target.spans)
            found = []
            if self._senses:
                found.append(("wsd", target, frame.frame, self._senses.explain_frame(sentence, *predicate)))
            for argument in frame.arguments or ():
                span, text = sentence.span_of(argument), record.text[argument.start : argument.end]
                if self._roles:
                    found.append(
                        ("argrec", text, frame.frame, self._roles.explain_span(sentence, predicate, span))
                    )
                if self._roles and argument.role:
                    evidence = self._roles.explain_role(sentence, predicate, span, argument.role)
                    found.append(("arglab", text, argument.role, evidence))
            for stage, text, label, evidence in found:
                strongest = [(feature, round(weight, 4)) for feature, weight in evidence[: self._top]]
                yield Explanation(record.id, stage, target, text, label, strongest)
