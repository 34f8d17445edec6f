"""Targets and frames by features: one classifier finds targets, and each word has its own for frames."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from srlkit.arrays import Probabilities, normalised
from srlkit.features.question import Focus, Question
from srlkit.features.senses import ask_about
from srlkit.keys import Rows
from srlkit.learners.bank import Bank, Member
from srlkit.lexicon import LEXICON_FILE, Lexicon, Unit
from srlkit.matching import fits_tag
from srlkit.models.classic.archive import Archive
from srlkit.models.classic.groups import SHARED, Evidence, weigh
from srlkit.models.classic.manifest import SenseManifest
from srlkit.models.folder import MANIFEST_FILE
from srlkit.records import Words
from srlkit.sentence import Sentence

COUNTS_FILE = "counts.json"

_WRONG_TAG = 0.05
_OTHER_LEMMA = 0.5
_HALF_TRUST = 1.5


def sense_group(lemma: str, frame: str) -> str:
    """The yes-or-no classifier for one sense of a word."""
    return f"{lemma}\t{frame}"


class SenseModel:
    def __init__(
        self, manifest: SenseManifest, lexicon: Lexicon, counts: dict[str, int], targets: Bank, senses: Bank
    ) -> None:
        self.manifest = manifest
        self.decoding = manifest.decoding
        self.context_width = manifest.context_width
        self.lexicon = lexicon
        self.counts = counts
        """How often training saw each frame, which decides for a word that it never saw."""
        self.banks = {"targets": targets, "senses": senses}
        self._encoder = manifest.features.encoder()
        self._target_encoder = manifest.target_features.encoder()

    @classmethod
    def load(cls, path: Path) -> "SenseModel":
        archive = Archive(path, "wsd")
        return cls(
            archive.read(MANIFEST_FILE, SenseManifest),
            archive.read(LEXICON_FILE, Lexicon),
            archive.read(COUNTS_FILE, dict[str, int]),
            archive.bank("targets"),
            archive.bank("senses"),
        )

    def score_targets(self, sentence: Sentence, matches: Mapping[Words, Sequence[Unit]]) -> Sequence[float]:
        if (finder := self.banks["targets"].get(SHARED)) is None:
            return [0.0] * len(matches)
        rows = self._target_encoder.encode([[question_about(sentence, words)] for words in matches])
        scores: list[float] = finder.probabilities(rows, [True])[:, 0].tolist()
        return scores

    def score_frames(
        self, sentence: Sentence, targets: Sequence[Words], options: Sequence[Sequence[Unit]]
    ) -> Sequence[Probabilities]:
        return [
            self._senses(question_about(sentence, words), units) if len(units) > 1 else np.ones(1)
            for words, units in zip(targets, options)
        ]

    def explain_frame(self, sentence: Sentence, words: Words, frame: str) -> Evidence:
        question = question_about(sentence, words)
        lemma, bank = question.focus.lemma, self.banks["senses"]
        votes: list[tuple[Member, float, str | bool]] = []
        if member := bank.get(lemma):
            votes.append((member, 1.0, frame))
        if member := bank.get(sense_group(lemma, frame)):
            votes.append((member, 1.0, True))
        return weigh(self._encoder, question, votes)

    def _senses(self, question: Question, units: Sequence[Unit]) -> Probabilities:
        focus, frames = question.focus, [unit.frame for unit in units]
        token = focus.phrases.tokens[focus.node.start]
        fit = np.array(
            [
                (1.0 if fits_tag(token, unit) else _WRONG_TAG)
                * (1.0 if _spells(unit, focus) else _OTHER_LEMMA)
                for unit in units
            ]
        )
        prior = normalised(fit * np.sqrt([self.counts.get(frame, 0) + 1 for frame in frames]))
        learned, examples = self._learned(focus.lemma, frames, self._encoder.encode([[question]]))
        return normalised(examples * fit / fit.max() * learned + _HALF_TRUST * prior)

    def _learned(self, lemma: str, frames: list[str], rows: Rows) -> tuple[Probabilities, int]:
        """The word's own distribution over frames, and how many examples it rests on."""
        bank = self.banks["senses"]
        if member := bank.get(lemma):
            return member.probabilities(rows, frames)[0], member.examples
        members = [bank.get(sense_group(lemma, frame)) for frame in frames]
        scores = np.array([m.probabilities(rows, [True])[0, 0] if m else 0.0 for m in members])
        return scores / (scores.sum() or 1), max(m.examples if m else 0 for m in members)


def question_about(sentence: Sentence, words: Words) -> Question:
    return ask_about(Focus(sentence.phrases, words, context=sentence.context))


def _spells(unit: Unit, focus: Focus) -> bool:
    return unit.name.lower().startswith((f"{focus.lemma}.", f"{focus.lemma} "))
