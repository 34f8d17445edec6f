"""The metrics by name, and their totals over a corpus."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from srlkit.evaluation.alignment import Pair
from srlkit.evaluation.counts import Counts
from srlkit.evaluation.frames import Structure, count_frames
from srlkit.evaluation.syntax import count_syntax
from srlkit.lexicon import Lexicon
from srlkit.records import Record


class Metric(NamedTuple):
    title: str
    given: str
    """What papers give a system when they report this."""
    weighting: str = "none"
    comparable: bool = True
    """Whether a difference in its F1 says that one system is better."""


METRICS = {
    "targets": Metric("Targets", "tokens"),
    "frames": Metric("Frames", "targets"),
    "frames_with_lu": Metric("Frames, with the lexical unit", "targets+lu"),
    "frames_commonest_in_gold": Metric("  baseline: commonest in gold", "targets+lu"),
    "frames_commonest_in_training": Metric("  baseline: commonest in training", "targets+lu"),
    "arguments_weighted": Metric("Arguments, weighted", "targets+frames", "semeval07"),
    "arguments_exact": Metric("Arguments, exact", "targets+frames"),
    "arguments_unlabelled": Metric("Recognition (unlabelled spans)", "targets+frames"),
    "candidates": Metric("  candidates (recall is the ceiling)", "targets+frames", comparable=False),
    "labelling": Metric("Labelling", "targets+frames+spans"),
    "labelling_commonest_in_gold": Metric("  baseline: commonest in gold", "targets+frames+spans"),
    "labelling_commonest_in_training": Metric("  baseline: commonest in training", "targets+frames+spans"),
    "full_structure": Metric("Full structure", "targets", "semeval07"),
    "end_to_end_roles": Metric("End-to-end roles", "tokens"),
}
SYNTAX_METRICS = {
    "tags": Metric("Penn tags", "tokens"),
    "upos": Metric("Universal tags", "tokens"),
    "lemmas": Metric("Lemmas", "tokens"),
    "uas": Metric("Unlabelled attachment", "tokens"),
    "las": Metric("Labelled attachment", "tokens"),
    "las_subtypes": Metric("Labelled attachment, subtypes too", "tokens"),
    "brackets": Metric("Labelled brackets", "tokens", "evalb-collins"),
}
METRICS |= SYNTAX_METRICS


class Result(NamedTuple):
    sentences: list[Counts]
    given: str

    @property
    def total(self) -> Counts:
        return sum(self.sentences, Counts())


def score_pairs(pairs: Iterable[Pair], lexicon: Lexicon, given: str) -> dict[str, Result]:
    """Every metric that the gold records have the layers for."""
    results: dict[str, Result] = {}
    for gold, predicted in pairs:
        counts = count_frames(gold, predicted, lexicon)
        # Syntax that a model made is not gold.
        for name, sentence in (counts | ({} if gold.predicted else count_syntax(gold, predicted))).items():
            results.setdefault(name, Result([], given)).sentences.append(sentence)
    return results


def infer_given(pairs: Sequence[Pair]) -> str:
    """What a system seems to have been given: whatever it never gets wrong."""
    both = [(Structure(gold), Structure(predicted)) for gold, predicted in pairs if gold.frames]
    if not both or any(gold.frames.keys() != predicted.frames.keys() for gold, predicted in both):
        return "tokens(inferred)"
    same_frames = all(set(gold.senses()) == set(predicted.senses()) for gold, predicted in both)
    return "targets+frames(inferred)" if same_frames else "targets(inferred)"


def corpus_digest(gold: Iterable[Record]) -> str:
    """Tells two versions of a test set apart."""
    return hashlib.sha256(msgspec.json.encode(list(gold))).hexdigest()[:8]
