"""Training a model that recognises and labels arguments."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from tqdm import tqdm

from srlkit.choices import CandidateKind
from srlkit.decoding.settings import Decoding
from srlkit.errors import SrlkitError
from srlkit.features.question import Focus, Question
from srlkit.learners.bank import Bank, BankBuilder
from srlkit.lexicon import LEXICON_FILE, Lexicon
from srlkit.models.classic.archive import write_archive
from srlkit.models.classic.groups import SHARED, group_names, role_group
from srlkit.models.classic.manifest import Learning, RoleManifest
from srlkit.models.folder import MANIFEST_FILE, ROLE_FILE
from srlkit.records import Frame, Span
from srlkit.sentence import Sentence
from srlkit.syntax.repair import correct
from srlkit.training.classic.table import Table, make_learner

_RECOGNITION_VARIANCE = (0.3, 1.0)
_LABELLING_VARIANCE = (1.5, 3.0)
"""For the shared classifiers and for those of groups."""


def decoding_for(candidates: CandidateKind) -> Decoding:
    return Decoding(candidates, argument_threshold=0.4, repeated_role=0.15)


class _Questions:
    """Both steps' examples from one corpus."""

    def __init__(self, manifest: RoleManifest, lexicon: Lexicon, sentences: Iterable[Sentence]) -> None:
        self._manifest = manifest
        self._lexicon = lexicon
        self.argrec = Table(manifest.argrec.features.encoder())
        self.arglab = Table(manifest.arglab.features.encoder())
        self.tally: Counter[str] = Counter()
        for sentence in tqdm(
            sentences, desc="features", unit=" sentences", disable=None, delay=2, leave=False
        ):
            for frame in sentence.frames():
                if frame.frame in lexicon.frames and frame.arguments is not None:
                    self._add(sentence, frame)

    def _add(self, sentence: Sentence, frame: Frame) -> None:
        manifest, phrases = self._manifest, sentence.phrases
        focus = Focus(phrases, sentence.words_of(frame.target), frame.frame or "")
        own_roles = self._lexicon.frames[focus.frame].roles
        roles = {sentence.span_of(a): a.role for a in frame.arguments or () if a.role and a.role in own_roles}
        table = sentence.candidates(manifest.decoding.candidates, focus.words)
        candidates: list[Span] = [(start, end) for start, end in table.tolist()]
        self.tally["arguments"] += len(roles)
        self.tally["impossible"] += sum(a.role not in own_roles for a in frame.arguments or () if a.role)
        self.tally["pruned"] += len(roles.keys() - set(candidates))
        if manifest.correction:
            roles = correct(phrases, roles, focus.words, manifest.relative_clauses, keep=set(candidates))

        questions = [Question(focus, phrases.at(span)) for span in candidates]
        groups = [SHARED, *group_names(focus, manifest.argrec.granularity)]
        self.argrec.add(questions, [span in roles for span in candidates], groups)
        groups = [*map(role_group, own_roles), *group_names(focus, manifest.arglab.granularity)]
        self.arglab.add([Question(focus, phrases.at(span)) for span in roles], roles.values(), groups)


def train_roles(
    manifest: RoleManifest,
    lexicon: Lexicon,
    train: Iterable[Sentence],
    dev: Iterable[Sentence],
    folder: Path,
    report: Callable[[str], None],
) -> Path:
    known, held_out = _Questions(manifest, lexicon, train), _Questions(manifest, lexicon, dev)
    tally = known.tally
    if not tally["arguments"]:
        raise SrlkitError(
            "there is no data to train on: no frame has an argument with a role. Annotate some."
        )
    report(f"{len(known.argrec):,} candidates miss {tally['pruned']:,} of {tally['arguments']:,} arguments")
    if tally["impossible"]:
        report(f"dropped {tally['impossible']:,} roles that the predicted frame does not have")
    banks = {
        "argrec": _fit(known.argrec, held_out.argrec, manifest.learning, _RECOGNITION_VARIANCE),
        "arglab": _fit(known.arglab, held_out.arglab, manifest.learning, _LABELLING_VARIANCE),
    }
    write_archive(folder / ROLE_FILE, {MANIFEST_FILE: manifest, LEXICON_FILE: lexicon}, banks)
    return folder / ROLE_FILE


def _fit(train: Table, dev: Table, learning: Learning, variances: tuple[float, float]) -> Bank:
    builder = BankBuilder()
    for group in tqdm(train.groups, desc="classifiers", unit="", disable=None, delay=2, leave=False):
        owner, _, rest = group.partition("\t")
        role = rest if owner == SHARED and rest else None
        examples = train.examples(group, role)
        if role is None or examples[1].any():
            builder.fit(
                group, make_learner(learning, variances[owner != SHARED]), examples, dev.examples(group, role)
            )
    return builder.build()
