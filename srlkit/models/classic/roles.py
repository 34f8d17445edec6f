"""Argument recognition and labelling by features."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from srlkit.arrays import Probabilities, normalised
from srlkit.features.encoding import Encoder
from srlkit.features.question import Focus, Question
from srlkit.features.sets import FeatureSet
from srlkit.keys import Rows
from srlkit.learners.bank import Bank, Member
from srlkit.lexicon import LEXICON_FILE, Lexicon
from srlkit.models.classic.archive import Archive
from srlkit.models.classic.groups import SHARED, Evidence, Voter, group_names, role_group, voters, weigh
from srlkit.models.classic.manifest import RoleManifest
from srlkit.models.folder import MANIFEST_FILE
from srlkit.records import Span
from srlkit.sentence import Predicate, Sentence
from srlkit.syntax.candidates import Spans

CLUSTERS_FILE = "clusters.json"
RECOGNITION_HALF_TRUST = 500
LABELLING_HALF_TRUST = 60
_UNSEEN_ROLE = 0.01
_QUESTIONS_AT_ONCE = 5_000


class RoleModel:
    def __init__(self, path: Path) -> None:
        self._archive = Archive(path, "srl")
        self._manifest = self._archive.read(MANIFEST_FILE, RoleManifest)
        self.decoding = self._manifest.decoding
        self.lexicon = self._archive.read(LEXICON_FILE, Lexicon)

    def score_spans(
        self, sentence: Sentence, predicates: Sequence[Predicate], candidates: Sequence[Spans]
    ) -> Sequence[Probabilities]:
        spans = [[(start, end) for start, end in table.tolist()] for table in candidates]
        return [
            sum(
                (
                    share * member.probabilities(rows, [True])[:, 0]
                    for member, share in self._recognizers(focus)
                ),
                np.zeros(len(rows)),
            )
            for focus, rows in _encode(self._argrec[0], sentence, predicates, spans)
        ]

    def score_roles(
        self, sentence: Sentence, predicates: Sequence[Predicate], arguments: Sequence[Sequence[Span]]
    ) -> Sequence[Probabilities]:
        return [
            self._roles(focus, rows)
            for focus, rows in _encode(self._arglab[0], sentence, predicates, arguments)
        ]

    def explain_span(self, sentence: Sentence, predicate: Predicate, span: Span) -> Evidence:
        question = Question(Focus(sentence.phrases, *predicate), sentence.phrases.at(span))
        return weigh(
            self._argrec[0], question, [(*voter, True) for voter in self._recognizers(question.focus)]
        )

    def explain_role(self, sentence: Sentence, predicate: Predicate, span: Span, role: str) -> Evidence:
        question = Question(Focus(sentence.phrases, *predicate), sentence.phrases.at(span))
        groups, left = self._labellers(question.focus)
        votes: list[tuple[Member, float, str | bool]] = [(*voter, role) for voter in groups]
        if shared := self._arglab[1].get(role_group(role)):
            votes.append((shared, left, True))
        return weigh(self._arglab[0], question, votes)

    @cached_property
    def _argrec(self) -> tuple[Encoder, Bank]:
        return self._load("argrec", self._manifest.argrec.features)

    @cached_property
    def _arglab(self) -> tuple[Encoder, Bank]:
        return self._load("arglab", self._manifest.arglab.features)

    def _load(self, step: str, features: FeatureSet) -> tuple[Encoder, Bank]:
        clusters = self._archive.read(CLUSTERS_FILE, dict[str, str])
        frequent = self._archive.array(f"{step}.frequent") if features.featlets else None
        return features.encoder(clusters, frequent), self._archive.bank(step)

    def _recognizers(self, focus: Focus) -> list[Voter]:
        bank = self._argrec[1]
        groups, left = voters(
            bank, group_names(focus, self._manifest.argrec.granularity), RECOGNITION_HALF_TRUST
        )
        return [*groups, (shared, left)] if (shared := bank.get(SHARED)) else groups

    def _labellers(self, focus: Focus) -> tuple[list[Voter], float]:
        return voters(
            self._arglab[1], group_names(focus, self._manifest.arglab.granularity), LABELLING_HALF_TRUST
        )

    def _roles(self, focus: Focus, rows: Rows) -> Probabilities:
        roles = list(self.lexicon.roles(focus.frame))
        shared = np.full((len(rows), len(roles)), _UNSEEN_ROLE)
        if not shared.size:
            return shared
        for place, role in enumerate(roles):
            if member := self._arglab[1].get(role_group(role)):
                shared[:, place] = member.probabilities(rows, [True])[:, 0] + 1e-9
            elif self.lexicon.is_core(focus.frame, role):
                shared[:, place] *= 20  # Of the roles that training lacked, core ones are far likelier.
        groups, left = self._labellers(focus)
        return sum(
            (share * member.probabilities(rows, roles) for member, share in groups), left * normalised(shared)
        )


def _encode(
    encoder: Encoder, sentence: Sentence, predicates: Sequence[Predicate], spans: Sequence[Sequence[Span]]
) -> Iterator[tuple[Focus, Rows]]:
    """Each predicate's rows. A sentence is encoded at once unless it has very many questions."""
    phrases = sentence.phrases
    size = max(1, _QUESTIONS_AT_ONCE // max(1, *map(len, spans)))
    for first in range(0, len(predicates), size):
        foci = [Focus(phrases, *predicate) for predicate in predicates[first : first + size]]
        groups = [[Question(f, phrases.at(span)) for span in own] for f, own in zip(foci, spans[first:])]
        rows, taken = encoder.encode(groups), 0
        for focus, group in zip(foci, groups):
            yield focus, rows[taken : (taken := taken + len(group))]
