"""What always giving the commonest answer would score."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from srlkit.evaluation.counts import Counts
from srlkit.evaluation.decisions import lemma_of
from srlkit.evaluation.frames import Structure
from srlkit.evaluation.metrics import METRICS, Result
from srlkit.records import Record

Answers = Callable[[Record], list[tuple[str | None, str | None]]]
"""A record's questions, each as what the baseline may know and the right answer."""


def baselines(gold: Sequence[Record], train: Sequence[Record] | None) -> dict[str, Result]:
    """The commonest answer in the gold data itself, which the guide calls chance, and in training."""
    results = {}
    for task, answers in (("frames", _frames), ("labelling", _roles)):
        for origin, source in (("gold", gold), ("training", train)):
            if source is not None and (sentences := _score(gold, source, answers)):
                name = f"{task}_commonest_in_{origin}"
                results[name] = Result(sentences, METRICS[name].given)
    return results


def _frames(record: Record) -> list[tuple[str | None, str | None]]:
    return [
        (lemma_of(record, frame), frame.frame) for frame in Structure(record).frames.values() if frame.frame
    ]


def _roles(record: Record) -> list[tuple[str | None, str | None]]:
    return [(piece.frame, piece.role) for piece in Structure(record).pieces()]


def _score(gold: Iterable[Record], source: Iterable[Record], answers: Answers) -> list[Counts]:
    seen = Counter(answer for record in source for answer in answers(record))
    commonest = dict(answer for answer, _ in reversed(seen.most_common()))
    return [
        Counts(
            float(sum(commonest.get(key) == label for key, label in questions)),
            len(questions),
            len(questions),
        )
        for questions in map(answers, gold)
        if questions
    ]
