"""Training sentences, with held-out text removed, and the labels found in them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from srlkit.errors import InputError, RecordError
from srlkit.formats.inputs import read_located
from srlkit.formats.jsonl import read_records
from srlkit.lexicon import Lexicon
from srlkit.models.neural.labels import CHAIN, Labels
from srlkit.models.neural.lemmas import Edit, edit_between
from srlkit.models.neural.pieces import PieceSplitter
from srlkit.records import Record, Span, Token, fingerprint
from srlkit.syntax.tree import parse_tree
from srlkit.text.tokens import tokenize
from srlkit.training.recipe import Corpus, Recipe

Label = TypeVar("Label", bound=Hashable)

_LABEL_SHARE = 2e-5
"""A rarer label is as likely a slip as a category, and is not learned."""


def read_corpora(
    recipe: Recipe, lexicon: Lexicon | None, report: Callable[[str], None]
) -> dict[str, list[Record]]:
    """Each corpus's annotated sentences, less those held out. A lexicon must have their frames."""
    held_out = {fingerprint(record.text) for path in recipe.held_out for record in read_records(Path(path))}
    corpora = {}
    for name, corpus in recipe.corpora.items():
        annotated = [record for record in _read(corpus, lexicon) if record.is_scorable]
        corpora[name] = [record for record in annotated if fingerprint(record.text) not in held_out]
        if not corpora[name]:
            cause = "every sentence is held out" if annotated else "no sentence is annotated"
            remedy = "Pass other records with frames, trees or dependencies."
            raise InputError(corpus.records, None, f"there is no data to train on: {cause}. {remedy}")
        removed = len(annotated) - len(corpora[name])
        report(f"{corpus.records}: {len(corpora[name]):,} sentences, after removing {removed:,} held out")
        if strays := lexicon and _count_stray_roles(corpora[name], lexicon):
            report(f"{corpus.records}: passing over {strays:,} arguments whose role their frame lacks")
    return corpora


def within_length(
    records: Sequence[Record],
    splitter: PieceSplitter,
    recipe: Recipe,
    name: str,
    report: Callable[[str], None],
) -> list[tuple[Record, int]]:
    """The sentences that are short enough to train on, with their lengths in pieces."""
    sized = [(r, 2 + sum(len(splitter.word_pieces(t.form)[0]) for t in r.tokens or ())) for r in records]
    kept = [(record, size) for record, size in sized if size <= recipe.max_pieces]
    path = recipe.corpora[name].records
    if not kept:
        raise InputError(path, None, f"every sentence has over {recipe.max_pieces} pieces. Raise max-pieces.")
    if len(kept) < len(sized):
        report(
            f"{path}: passing over {len(sized) - len(kept):,} sentences of over {recipe.max_pieces} pieces"
        )
    return kept


def collect_labels(records: Sequence[Record]) -> Labels:
    tokens = [token for record in records for token in record.tokens or ()]
    # Treebanks without dependencies bring tags of their own, such as one for both kinds of quote.
    parsed = [token for token in tokens if token.head is not None] or tokens
    return Labels(
        tags=_common((token.tag for token in parsed if token.tag), "XX"),
        upos=_common((token.upos for token in tokens if token.upos), "X"),
        edits=_common((edit_between(t.form, t.lemma) for t in tokens if t.lemma), Edit("lower", "", "")),
        deprels=_common((token.deprel for token in tokens if token.deprel), "dep"),
        phrases=_common((label for r in records if r.tree for label in phrases_of(r.tree).values()), "X"),
    )


def phrases_of(tree: str) -> dict[Span, str]:
    chains = defaultdict(list)
    for start, end, label in parse_tree(tree).brackets():
        chains[start, end].append(label)
    return {span: CHAIN.join(labels) for span, labels in chains.items()}


def _read(corpus: Corpus, lexicon: Lexicon | None) -> Iterator[Record]:
    donors = read_records(Path(corpus.trees)) if corpus.trees else ()
    trees = {_spelling(record.tokens): record.tree for record in donors}
    for source, line, record, _ in read_located([Path(corpus.records)]):
        try:
            for frame in record.frames or ():
                if lexicon and frame.frame is not None:
                    lexicon.known(frame.frame)
        except RecordError as error:
            raise InputError(source, line, str(error)) from None
        if record.tokens is None:
            record = replace(record, tokens=tokenize(record.text))
        if trees and record.tree is None:
            record = replace(record, tree=trees.get(_spelling(record.tokens)))
        if record.tokens:
            yield record


def _count_stray_roles(records: Iterable[Record], lexicon: Lexicon) -> int:
    frames = (frame for record in records for frame in record.frames or () if frame.frame)
    return sum(a.role not in lexicon.frames[f.frame or ""].roles for f in frames for a in f.arguments or ())


def _spelling(tokens: Sequence[Token] | None) -> tuple[str, ...]:
    return tuple(token.text for token in tokens or ())


def _common(labels: Iterable[Label], default: Label) -> tuple[Label, ...]:
    counts = Counter(labels)
    least = _LABEL_SHARE * counts.total()
    return tuple(label for label, count in counts.most_common() if count > least) or (default,)
