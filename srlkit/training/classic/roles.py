"""Training a model that recognises and labels arguments."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from srlkit.choices import CandidateKind
from srlkit.decoding.settings import Decoding
from srlkit.errors import SrlkitError
from srlkit.features.encoding import Encoder
from srlkit.features.featlets.resources import Clusters
from srlkit.features.question import Focus, Question
from srlkit.learners.bank import Bank, BankBuilder
from srlkit.lexicon import LEXICON_FILE, Lexicon
from srlkit.models.classic.archive import write_archive
from srlkit.models.classic.groups import SHARED, group_names, role_group
from srlkit.models.classic.manifest import Learning, RoleManifest
from srlkit.models.classic.roles import CLUSTERS_FILE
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


class _Asked(NamedTuple):
    """One step's questions about one target."""

    step: str
    questions: list[Question]
    labels: Sequence[str | bool]
    groups: list[str]


class _Asker:
    def __init__(self, manifest: RoleManifest, lexicon: Lexicon) -> None:
        self._manifest = manifest
        self._lexicon = lexicon
        self.tally: Counter[str] = Counter()
        """Of the last corpus read."""

    def tables(self, sentences: Iterable[Sentence], encoders: Mapping[str, Encoder]) -> dict[str, Table]:
        tables = {step: Table(encoder) for step, encoder in encoders.items()}
        for step, questions, labels, groups in self.ask(sentences):
            tables[step].add(questions, labels, groups)
        return tables

    def ask(self, sentences: Iterable[Sentence]) -> Iterator[_Asked]:
        self.tally = Counter()
        for sentence in tqdm(
            sentences, desc="features", unit=" sentences", disable=None, delay=2, leave=False
        ):
            for frame in sentence.frames():
                if frame.frame in self._lexicon and frame.arguments is not None:
                    yield from self._about(sentence, frame)

    def _about(self, sentence: Sentence, frame: Frame) -> Iterator[_Asked]:
        manifest, phrases = self._manifest, sentence.phrases
        focus = Focus(phrases, sentence.words_of(frame.target), frame.frame or "")
        own_roles = self._lexicon.roles(focus.frame)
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
        yield _Asked("argrec", questions, [span in roles for span in candidates], groups)
        groups = [*map(role_group, own_roles), *group_names(focus, manifest.arglab.granularity)]
        yield _Asked(
            "arglab", [Question(focus, phrases.at(span)) for span in roles], list(roles.values()), groups
        )


def train_roles(
    manifest: RoleManifest,
    lexicon: Lexicon,
    train: Callable[[], Iterable[Sentence]],
    dev: Iterable[Sentence],
    clusters: Clusters | None,
    folder: Path,
    report: Callable[[str], None],
) -> Path:
    """`train` is read again for each step whose featlets need their values counted first."""
    asker, frequent = _Asker(manifest, lexicon), {}
    steps = {"argrec": manifest.argrec, "arglab": manifest.arglab}
    encoders = {name: step.features.encoder(clusters) for name, step in steps.items()}
    for name, encoder in encoders.items():
        if encoder.featlets:
            encoder.featlets.count(
                q for asked in asker.ask(train()) if asked.step == name for q in asked.questions
            )
            frequent[f"{name}.frequent"] = encoder.featlets.frequent
    held_out, known = asker.tables(dev, encoders), asker.tables(train(), encoders)
    tally = asker.tally
    if not tally["arguments"]:
        raise SrlkitError(
            "there is no data to train on: no frame has an argument with a role. Annotate some."
        )
    report(
        f"{len(known['argrec']):,} candidates miss {tally['pruned']:,} of {tally['arguments']:,} arguments"
    )
    if tally["impossible"]:
        report(f"dropped {tally['impossible']:,} roles that the predicted frame does not have")
    banks = {
        name: _fit(known.pop(name), held_out[name], manifest.learning, variances)
        for name, variances in (("argrec", _RECOGNITION_VARIANCE), ("arglab", _LABELLING_VARIANCE))
    }
    documents = {MANIFEST_FILE: manifest, LEXICON_FILE: lexicon, CLUSTERS_FILE: clusters or {}}
    write_archive(folder / ROLE_FILE, documents, banks, frequent)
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
