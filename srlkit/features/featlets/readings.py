"""The featlets that work on strings: token extractors, value mutators and distance representers.

An extractor and the mutators after it make one reading, which is worked out once for each word.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from srlkit.errors import SrlkitError
from srlkit.features.featlets.resources import Clusters, first_synsets
from srlkit.syntax.phrases import Phrases

TOKEN_EXTRACTORS = ("Word", "Pos", "Lemma", "WnSynset", "BrownClus256", "BrownClus1000", "DepRel", "DepthD")
NODE_EXTRACTORS = ("CategoryC", "SubCategoryC")
NUMBER = "a distance"
FARTHEST = 200
SYMBOL_BITS = 30

_CLOSED = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "PUNCT"})
_CLOSED_CATEGORIES = frozenset({"prep", "det", "con", "part", "pun"})
_LONGEST = 100
"""No feature needs more of a word, and the cache should not hold more."""


def _shape(text: str) -> str:
    return "".join("C" if c.isupper() else "c" if c.isalpha() else "9" if c.isdigit() else c for c in text)


def _bucket(text: str) -> str:
    size, sign = abs(int(text)), "-" * text.startswith("-")
    return sign + (str(size) if size < 5 else "5..9" if size < 10 else "10..19" if size < 20 else "20+")


def _prefix(length: int) -> Callable[[str], str]:
    return lambda text: text[:length]


CLOSED_CLASS = "ClosedClass"
MUTATORS: dict[str, Callable[[str], str]] = {
    "LC": str.lower,
    "Shape": _shape,
    **{f"Prefix{length}": _prefix(length) for length in (1, 2, 3, 4)},
    CLOSED_CLASS: str,
}
DISTANCE_REPRESENTERS: dict[str, Callable[[str], str]] = {
    "DasBuckets": _bucket,
    "Direction": lambda text: "0" if text == "0" else "-1" if text.startswith("-") else "+1",
}


class Reading(NamedTuple):
    source: str
    changes: tuple[str, ...] = ()

    def of(self, text: str | None, closed: bool = True) -> str | None:
        if text is None or (CLOSED_CLASS in self.changes and not closed):
            return None
        for change in self.changes:
            text = (MUTATORS.get(change) or DISTANCE_REPRESENTERS[change])(text)
        return text


def symbol(text: str | None) -> int:
    """What stands for a string in compiled code. 0 is NIL."""
    return 0 if text is None else crc32(text.encode()) >> (32 - SYMBOL_BITS) or 1


class Readings:
    """The readings that some templates need, numbered."""

    def __init__(self, readings: Iterable[Reading], clusters: Clusters | None = None) -> None:
        self.numbers = {reading: number for number, reading in enumerate(sorted(set(readings)))}
        self._by_source: dict[str, list[Reading]] = {}
        for reading in self.numbers:
            self._by_source.setdefault(reading.source, []).append(reading)
        if clusters is None and any(source.startswith("BrownClus") for source in self._by_source):
            raise SrlkitError("the BrownClus featlets need Brown clusters. Pass --clusters FILE.")
        self._clusters = clusters or {}
        self._synsets = first_synsets() if "WnSynset" in self._by_source else {}
        self._symbols = lru_cache(maxsize=200_000)(self._find_symbols)
        self.distances = np.zeros((len(self.numbers), 2 * FARTHEST + 1), np.int32)
        for reading in self._by_source.pop(NUMBER, []):
            self.distances[self.numbers[reading]] = [symbol(text) for text in _distances(reading)]

    def symbols(self, phrases: Phrases, depths: Sequence[int]) -> NDArray[np.int32]:
        """[readings, places], where a sentence's places are its tokens and then its nodes."""
        words = len(phrases.tokens)
        table = np.zeros((len(self.numbers), words + len(phrases.nodes)), np.int32)
        closed = _closed_class(phrases)
        for source, readings in self._by_source.items():
            texts = self._texts(source, phrases, depths)
            found = b"".join([self._symbols(source, *word) for word in zip(texts, closed)])
            first, start = self.numbers[readings[0]], words * (source in NODE_EXTRACTORS)
            block = np.frombuffer(found, np.int32).reshape(len(texts), -1).T
            table[first : first + len(readings), start : start + len(texts)] = block
        return table

    def spellings(self, phrases: Phrases, depths: Sequence[int]) -> dict[int, str]:
        """The string behind every symbol that the sentence could give."""
        texts = [text for reading in self.numbers if reading.source == NUMBER for text in _distances(reading)]
        for source, readings in self._by_source.items():
            texts += [r.of(text) for text in set(self._texts(source, phrases, depths)) for r in readings]
        return {symbol(text): text for text in texts if text is not None}

    def _find_symbols(self, source: str, text: str | None, closed: bool) -> bytes:
        return np.array([symbol(r.of(text, closed)) for r in self._by_source[source]], np.int32).tobytes()

    def _texts(self, source: str, phrases: Phrases, depths: Sequence[int]) -> Sequence[str | None]:
        tokens = phrases.tokens
        match source:
            case "Word":
                return [token.form[:_LONGEST] for token in tokens]
            case "Pos":
                return [leaf.label for leaf in phrases.leaves]
            case "Lemma":
                return [lemma[:_LONGEST] for lemma in phrases.lemmas]
            case "WnSynset":
                words = zip(phrases.leaves, phrases.lemmas)
                return [self._synsets.get((leaf.cat, lemma.lower())) for leaf, lemma in words]
            case "BrownClus256" | "BrownClus1000":
                branches = 8 if source == "BrownClus256" else None
                return [self._clusters.get(token.form, "")[:branches] or None for token in tokens]
            case "DepRel":
                return [token.deprel for token in tokens]
            case "DepthD":
                return [None if t.head is None else str(depth) for t, depth in zip(tokens, depths)]
            case "CategoryC":
                return [node.label for node in phrases.nodes]
        return [f"{n.label}→{'_'.join(c.label for c in n.children)}".rstrip("→") for n in phrases.nodes]


def _distances(reading: Reading) -> list[str | None]:
    return [reading.of(str(distance)) for distance in range(-FARTHEST, FARTHEST + 1)]


def _closed_class(phrases: Phrases) -> list[bool]:
    words = zip(phrases.tokens, phrases.leaves)
    closed = [t.upos in _CLOSED if t.upos else leaf.cat in _CLOSED_CATEGORIES for t, leaf in words]
    return closed + [False] * len(phrases.nodes)
