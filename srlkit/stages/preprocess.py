"""Tokens, lemmas, tags, dependencies and a tree for one sentence."""

from collections.abc import Collection, Sequence
from typing import get_args

from msgspec.structs import replace

from srlkit.choices import SyntaxLayer
from srlkit.errors import SentenceError
from srlkit.protocols import Preprocessor
from srlkit.records import Record, Token
from srlkit.syntax.tree import write_tree
from srlkit.text.tokens import tokenize

MAX_TOKENS = 20_000

_LAYERS: tuple[SyntaxLayer, ...] = get_args(SyntaxLayer)
_FIELDS = {"lemmas": ("lemma",), "tags": ("tag", "upos"), "dependencies": ("head", "deprel")}


class Preprocess:
    """Adds what is missing and redoes what a model made. Supplied annotation stays unless forced."""

    def __init__(
        self, model: Preprocessor, force: Collection[SyntaxLayer] = (), skip: Collection[SyntaxLayer] = ()
    ) -> None:
        self._model = model
        self._force = force
        self._layers = [layer for layer in _LAYERS if layer not in skip]

    def __call__(self, record: Record) -> Record:
        tokens = tokenize(record.text) if record.tokens is None else record.tokens
        if len(tokens) > MAX_TOKENS:
            raise SentenceError(
                f"{len(tokens):,} tokens is over the limit of {MAX_TOKENS:,}. Split the sentence."
            )
        if not tokens:
            return replace(record, tokens=(), error=None)
        redo = [layer for layer in self._layers if self._replaces(record, layer)]
        analysis = self._model.analyse(tokens)
        if len(redo) == len(_LAYERS):
            tokens = tuple(analysis.tokens)
        else:
            tokens = tuple(self._merge(old, new, redo) for old, new in zip(tokens, analysis.tokens))
        return replace(
            record,
            tokens=tokens,
            tree=write_tree(analysis.brackets, tokens) if "tree" in redo else record.tree,
            predicted=tuple(layer for layer in _LAYERS if layer in redo or layer in record.predicted),
            error=None,
        )

    def _replaces(self, record: Record, layer: SyntaxLayer) -> bool:
        if layer in self._force or layer in record.predicted:
            return True
        if layer == "tree":
            return record.tree is None
        return all(getattr(token, field) is None for token in record.tokens or () for field in _FIELDS[layer])

    def _merge(self, old: Token, new: Token, redo: Sequence[SyntaxLayer]) -> Token:
        changes = {
            field: getattr(new, field)
            for layer in self._layers
            for field in _FIELDS.get(layer, ())
            # Gaps are filled, except among supplied heads, where a guess could close a cycle.
            if layer in redo or (layer != "dependencies" and getattr(old, field) is None)
        }
        return replace(old, **changes)
