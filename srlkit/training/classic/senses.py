"""Training a model of targets and frames."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from srlkit.decoding.settings import Decoding
from srlkit.features import catalog
from srlkit.features.sets import FeatureSet
from srlkit.learners.bank import Bank, BankBuilder
from srlkit.lexicon import LEXICON_FILE, Lexicon
from srlkit.matching import UnitMatcher
from srlkit.models.classic.archive import write_archive
from srlkit.models.classic.groups import SHARED
from srlkit.models.classic.manifest import Learning, SenseManifest
from srlkit.models.classic.senses import COUNTS_FILE, SenseModel, question_about, sense_group
from srlkit.models.folder import FORMAT, MANIFEST_FILE, SENSE_FILE
from srlkit.sentence import Sentence
from srlkit.stages.frames import ChooseFrames
from srlkit.training.classic.table import Table, make_learner

_SENSE_VARIANCE = 10.0
_TARGET_VARIANCE = 0.3
_FOLDS = 5


def sense_manifest(
    learning: Learning, features: FeatureSet | None = None, binary: bool = False, context_width: int = 0
) -> SenseManifest:
    return SenseManifest(
        format=FORMAT,
        kind="wsd",
        decoding=Decoding(),
        learning=learning,
        features=features or FeatureSet(catalog.SENSES),
        target_features=FeatureSet(catalog.TARGETS),
        binary=binary,
        context_width=context_width,
    )


def fit_senses(
    manifest: SenseManifest,
    lexicon: Lexicon,
    train: Sequence[Sentence],
    dev: Sequence[Sentence],
    targets: bool = True,
) -> SenseModel:
    counts = Counter(frame.frame for sentence in train for frame in sentence.frames() if frame.frame)
    finder = _fit_targets(manifest, UnitMatcher(lexicon), train, dev) if targets else Bank({}, {})
    manifest = replace(manifest, decoding=replace(manifest.decoding, learned_targets=bool(finder.entries)))
    return SenseModel(manifest, lexicon, dict(counts), finder, _fit_frames(manifest, train, dev))


def save_senses(model: SenseModel, folder: Path) -> Path:
    documents = {MANIFEST_FILE: model.manifest, LEXICON_FILE: model.lexicon, COUNTS_FILE: model.counts}
    write_archive(folder / SENSE_FILE, documents, model.banks)
    return folder / SENSE_FILE


def with_predicted_frames(
    sentences: Sequence[Sentence], lexicon: Lexicon, learning: Learning
) -> Iterator[Sentence]:
    """Each sentence with the frames of a model that never saw it, and its gold arguments."""
    for fold in range(_FOLDS):
        others = [sentence for place, sentence in enumerate(sentences) if place % _FOLDS != fold]
        choose = ChooseFrames(
            fit_senses(sense_manifest(learning), lexicon, others, [], targets=False), "given"
        )
        for sentence in sentences[fold::_FOLDS]:
            pairs = zip(sentence.frames(), choose(sentence.record).frames or ())
            frames = tuple(replace(gold, frame=predicted.frame) for gold, predicted in pairs)
            yield Sentence(replace(sentence.record, frames=frames))


def _fit_targets(
    manifest: SenseManifest, matcher: UnitMatcher, train: Iterable[Sentence], dev: Iterable[Sentence]
) -> Bank:
    tables = [Table(manifest.target_features.encoder()) for _ in range(2)]
    for table, sentences in zip(tables, (train, dev)):
        for sentence in (sentence for sentence in sentences if not sentence.record.partial):
            targets = {sentence.words_of(frame.target) for frame in sentence.frames()}
            for words in matcher.find(sentence.tokens):
                table.add([question_about(sentence, words)], [words in targets], [SHARED])
    builder = BankBuilder()
    if len(tables[0]):
        learner = make_learner(manifest.learning, _TARGET_VARIANCE)
        builder.fit(SHARED, learner, tables[0].examples(SHARED), tables[1].examples(SHARED))
    return builder.build()


def _fit_frames(manifest: SenseManifest, train: Iterable[Sentence], dev: Iterable[Sentence]) -> Bank:
    known, held_out = (Table(manifest.features.encoder()) for _ in range(2))
    for table, sentences in ((known, train), (held_out, dev)):
        for sentence in sentences:
            for frame in sentence.frames():
                if frame.frame is not None:
                    question = question_about(sentence, sentence.words_of(frame.target))
                    table.add([question], [frame.frame], [question.focus.lemma])
    builder, learner = BankBuilder(), make_learner(manifest.learning, _SENSE_VARIANCE)
    for lemma in known.groups:
        senses = sorted(set(known.examples(lemma)[1].tolist()))
        # With two senses, one against the rest is the same classifier twice.
        for sense in senses if manifest.binary and len(senses) > 2 else [None]:
            name = lemma if sense is None else sense_group(lemma, sense)
            builder.fit(name, learner, known.examples(lemma, sense), held_out.examples(lemma, sense))
    return builder.build()
