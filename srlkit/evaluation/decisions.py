"""Single decisions, gold beside predicted: for breakdowns, baselines and confusion matrices."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from srlkit.errors import SrlkitError
from srlkit.evaluation.alignment import Extent, Pair
from srlkit.evaluation.counts import Counts
from srlkit.evaluation.frames import structures
from srlkit.records import Frame, Record, words_of

NONE = "(none)"


class Decision(NamedTuple):
    gold: str
    predicted: str
    lemma: str
    frame: str


def frame_decisions(pairs: Iterable[Pair]) -> Iterator[Decision]:
    """One for each target on either side."""
    for gold, predicted in (pair for pair in pairs if pair[0].is_annotated):
        expected, found = structures(gold, predicted)
        for target, frame in (found.frames | expected.frames).items():
            labels = [
                (side.frames[target].frame if target in side.frames else None) or NONE
                for side in (expected, found)
            ]
            yield Decision(labels[0], labels[1], lemma_of(gold, frame), frame.frame or NONE)


def role_decisions(pairs: Iterable[Pair]) -> Iterator[Decision]:
    """One for each argument span on either side, in the frames that both sides have."""
    for gold, predicted in (pair for pair in pairs if pair[0].is_annotated):
        expected, found = structures(gold, predicted)
        agreed = set(expected.senses()) & set(found.senses())
        roles: dict[tuple[str, str, Extent, Extent], list[str]] = defaultdict(lambda: [NONE, NONE])
        for side, structure in enumerate((expected, found)):
            for piece in structure.pieces():
                if (piece.target, piece.frame) in agreed:
                    lemma = lemma_of(gold, expected.frames[piece.target])
                    roles[lemma, piece.frame or NONE, piece.target, piece.extent][side] = (
                        piece.role or "(unlabelled)"
                    )
        yield from (
            Decision(role, guess, lemma, frame) for (lemma, frame, *_), (role, guess) in roles.items()
        )


def lemma_of(record: Record, frame: Frame) -> str:
    if frame.lu:
        return (frame.lu.rpartition(".")[0] or frame.lu).lower()
    tokens = record.tokens or ()
    lemmas = [tokens[word].lemma or tokens[word].form for word in words_of(tokens, frame.target)]
    return " ".join(lemmas or [record.text[start:end] for start, end in frame.target.spans]).lower()


def by_label(decisions: Iterable[Decision]) -> dict[str, Counts]:
    """Each label as a yes-or-no task of its own, the commonest in gold first."""
    counts: dict[str, Counts] = defaultdict(Counts)
    for decision in decisions:
        counts[decision.gold] += Counts(decision.gold == decision.predicted, 0, 1)
        counts[decision.predicted] += Counts(0, 1, 0)
    counts.pop(NONE, None)
    return dict(sorted(counts.items(), key=lambda item: (-item[1].gold, item[0])))


def about(decisions: Sequence[Decision], lemma: str | None, frame: str | None, kind: str) -> list[Decision]:
    """The decisions that concern a word, a frame, or both. Letter case does not matter."""
    chosen = [
        decision
        for decision in decisions
        if (lemma is None or decision.lemma in (lemma.lower(), lemma.lower().rpartition(".")[0]))
        and (
            frame is None
            or frame.lower() in (decision.frame.lower(), kind == "frames" and decision.predicted.lower())
        )
    ]
    if kind == "frames" and not chosen and (lemma or frame):
        known = {name for decision in decisions for name in (decision.lemma, decision.frame)}
        near = ", ".join(get_close_matches(frame or lemma or "", known)) or "see --by frame"
        raise SrlkitError(
            f"no target is scored for {' in '.join(filter(None, (lemma, frame)))}. Near names: {near}."
        )
    return chosen
