"""Lemmas as edits of the word, so that the network can lemmatize words it never saw."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlkit.lexicon import Lexicon
from srlkit.records import Token

LemmaTable = dict[str, dict[str, str]]
"""The commonest lemma, by tag and word."""

_CASINGS: dict[str, Callable[[str], str]] = {"lower": str.lower, "keep": str, "capital": str.capitalize}
_EDITS_TRIED = 8
_KNOWN_LEMMA_BONUS = 2.0


class Edit(NamedTuple):
    casing: str
    remove: str
    add: str

    def apply(self, word: str) -> str | None:
        """The lemma, or `None` where the word does not have the ending."""
        cased = _CASINGS[self.casing](word)
        if not cased.endswith(self.remove):
            return None
        return cased.removesuffix(self.remove) + self.add or None


def edit_between(word: str, lemma: str) -> Edit:
    edits = []
    for casing, change in _CASINGS.items():
        cased = change(word)
        shared = len(commonprefix([cased, lemma]))  # noqa: RUF071
        edits.append(Edit(casing, cased[shared:], lemma[shared:]))
    return min(edits, key=lambda edit: len(edit.remove))


class Lemmatizer:
    """The treebank's lemma for a known word and tag; otherwise the likeliest edit that gives a word."""

    def __init__(self, edits: Sequence[Edit], known: LemmaTable, lexicon: Lexicon) -> None:
        self._edits = edits
        self._known = known
        self._lemmas = {lemma for lemmas in known.values() for lemma in lemmas.values()}
        self._lemmas.update(
            word for entry in lexicon.frames.values() for unit in entry.units.values() for word in unit
        )

    def lemma(self, word: str, tag: str, scores: NDArray[np.float32]) -> str:
        word = word.replace("’", "'")
        if (known := self._known.get(tag, {}).get(word)) is not None:
            return known
        options = [
            (scores[edit] + _KNOWN_LEMMA_BONUS * (lemma != word and lemma in self._lemmas), lemma)
            for edit in np.argsort(-scores)[:_EDITS_TRIED].tolist()
            if (lemma := self._edits[edit].apply(word))
        ]
        return max(options)[1] if options else word.lower()


def lemma_table(tokens: Iterable[Token]) -> LemmaTable:
    counts = Counter((token.tag, token.form, token.lemma) for token in tokens)
    table: LemmaTable = {}
    for (tag, word, lemma), _ in counts.most_common():
        if tag and lemma:
            table.setdefault(tag, {}).setdefault(word, lemma)
    return table
