"""Training sentences, with held-out text removed, and the labels found in them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from srlkit.errors import InputError
from srlkit.formats.jsonl import read_records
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


def load_corpora(
    recipe: Recipe, splitter: PieceSplitter, report: Callable[[str], None]
) -> dict[str, list[tuple[Record, int]]]:
    """Each corpus's usable sentences, with their lengths in pieces."""
    held_out = {fingerprint(record.text) for path in recipe.held_out for record in read_records(Path(path))}
    corpora = {}
    for name, corpus in recipe.corpora.items():
        annotated = [record for record in _read(corpus) if _teaches(record)]
        unseen = [record for record in annotated if fingerprint(record.text) not in held_out]
        sized = [(r, 2 + sum(len(splitter.word_pieces(t.text)[0]) for t in r.tokens or ())) for r in unseen]
        corpora[name] = [(record, size) for record, size in sized if size <= recipe.max_pieces]
        summary = (
            f"{len(annotated) - len(unseen):,} are held out and {len(unseen) - len(corpora[name]):,} too long"
        )
        if not corpora[name]:
            problem = f"there is no data to train on: of {len(annotated)} annotated sentences, {summary}."
            raise InputError(
                corpus.records, None, f"{problem} Pass records with frames, trees or dependencies."
            )
        report(f"{corpus.records}: training on {len(corpora[name]):,} sentences; another {summary}")
    return corpora


def collect_labels(records: Sequence[Record]) -> Labels:
    tokens = [token for record in records for token in record.tokens or ()]
    # Treebanks without dependencies bring tags of their own, such as one for both kinds of quote.
    parsed = [token for token in tokens if token.head is not None] or tokens
    return Labels(
        tags=_common((token.tag for token in parsed if token.tag), "XX"),
        upos=_common((token.upos for token in tokens if token.upos), "X"),
        edits=_common((edit_between(t.text, t.lemma) for t in tokens if t.lemma), Edit("lower", "", "")),
        deprels=_common((token.deprel for token in tokens if token.deprel), "dep"),
        phrases=_common((label for r in records if r.tree for label in phrases_of(r.tree).values()), "X"),
    )


def phrases_of(tree: str) -> dict[Span, str]:
    chains = defaultdict(list)
    for start, end, label in parse_tree(tree).brackets():
        chains[start, end].append(label)
    return {span: CHAIN.join(labels) for span, labels in chains.items()}


def _read(corpus: Corpus) -> Iterator[Record]:
    donors = read_records(Path(corpus.trees)) if corpus.trees else ()
    trees = {_spelling(record.tokens): record.tree for record in donors}
    for record in read_records(Path(corpus.records)):
        if record.tokens is None:
            record = replace(record, tokens=tokenize(record.text))
        if trees and record.tree is None:
            record = replace(record, tree=trees.get(_spelling(record.tokens)))
        yield record


def _spelling(tokens: Sequence[Token] | None) -> tuple[str, ...]:
    return tuple(token.text for token in tokens or ())


def _teaches(record: Record) -> bool:
    tagged = any(token.tag or token.upos or token.lemma or token.head for token in record.tokens or ())
    return bool(record.tokens) and (tagged or record.tree is not None or record.frames is not None)


def _common(labels: Iterable[Label], default: Label) -> tuple[Label, ...]:
    counts = Counter(labels)
    least = _LABEL_SHARE * counts.total()
    return tuple(label for label, count in counts.most_common() if count > least) or (default,)
