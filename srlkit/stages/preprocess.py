"""Tokens, lemmas, tags, dependencies and a tree for one sentence."""

from collections.abc import Collection, Sequence
from typing import get_args

from msgspec.structs import replace

from srlkit.choices import SyntaxLayer
from srlkit.context import NO_CONTEXT, Context
from srlkit.errors import SentenceError
from srlkit.protocols import Analysis, Preprocessor
from srlkit.records import Record, Token
from srlkit.syntax.tree import FRAGMENTS, write_tree

MAX_TOKENS = 20_000
MAX_CHARACTERS = 200_000
MAX_TOKEN_LENGTH = 10_000

_LAYERS: tuple[SyntaxLayer, ...] = get_args(SyntaxLayer)
_FIELDS = {"lemmas": ("lemma",), "tags": ("tag", "upos"), "dependencies": ("head", "deprel")}


class Preprocess:
    """Adds what is missing and redoes what a model made. Supplied annotation stays unless forced."""

    def __init__(
        self,
        model: Preprocessor,
        force: Collection[SyntaxLayer] = (),
        skip: Collection[SyntaxLayer] = (),
        max_tokens: int | None = None,
    ) -> None:
        self._model = model
        self._force = force
        self._max_tokens = max_tokens
        self._layers = [layer for layer in _LAYERS if layer not in skip]

    def __call__(self, record: Record, context: Context = NO_CONTEXT) -> Record:
        if len(record.text) > MAX_CHARACTERS:
            raise SentenceError(f"the text is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
        tokens = self._model.tokenize(record.text) if record.tokens is None else record.tokens
        if len(tokens) > MAX_TOKENS:
            raise SentenceError(
                f"{len(tokens):,} tokens is over the limit of {MAX_TOKENS:,}. Split the sentence."
            )
        if len(record.text) > MAX_TOKEN_LENGTH and any(len(t.text) > MAX_TOKEN_LENGTH for t in tokens):
            raise SentenceError(f"a token is over the limit of {MAX_TOKEN_LENGTH:,} characters. Remove it.")
        if not tokens:
            return replace(record, tokens=(), error=None)
        redo = [layer for layer in self._layers if self._replaces(record, layer)]
        analysis = self._analyse(tokens)
        if len(redo) == len(_LAYERS):
            tokens = tuple(analysis.tokens)
        else:
            tokens = tuple(self._merge(old, new, redo) for old, new in zip(tokens, analysis.tokens))
        tree = record.tree
        if "tree" in redo:
            tree = None if analysis.brackets is None else write_tree(analysis.brackets, tokens)
        made = {*redo, *record.predicted} - ({"tree"} if tree is None else set())
        return replace(
            record,
            tokens=tokens,
            tree=tree,
            predicted=tuple(layer for layer in _LAYERS if layer in made),
            truncated=self._max_tokens if len(tokens) > (self._max_tokens or MAX_TOKENS) else None,
            error=None,
        )

    def _analyse(self, tokens: Sequence[Token]) -> Analysis:
        """Past `max_tokens`, words are kept but get no annotation, and hang from the top of the tree."""
        analysed, brackets = self._model.analyse(tokens[: self._max_tokens])
        if rest := [token.bare() for token in tokens[len(analysed) :]]:
            return Analysis([*analysed, *rest], brackets and [(0, len(tokens), FRAGMENTS), *brackets])
        return Analysis(analysed, brackets)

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
