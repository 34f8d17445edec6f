"""Lemmas as edits of the word, so that the network can lemmatize words it never saw."""

from os.path import commonprefix
from typing import NamedTuple

_CASINGS = {"lower": str.lower, "keep": str, "capital": str.capitalize}


class Edit(NamedTuple):
    casing: str
    remove: str
    add: str

    def apply(self, word: str) -> str | None:
        """The lemma, or `None` where the word does not have the ending."""
        cased: str = _CASINGS[self.casing](word)  # type: ignore[operator]
        if not cased.endswith(self.remove):
            return None
        return cased.removesuffix(self.remove) + self.add or None


def edit_between(word: str, lemma: str) -> Edit:
    edits = []
    for casing, change in _CASINGS.items():
        cased: str = change(word)  # type: ignore[operator]
        shared = len(commonprefix([cased, lemma]))
        edits.append(Edit(casing, cased[shared:], lemma[shared:]))
    return min(edits, key=lambda edit: len(edit.remove))
