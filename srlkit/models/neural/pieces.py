"""Words as the encoder's word pieces. Training and prediction share this, so they cannot drift."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

SHAPES = 6
_EDGE, _LATER_PIECE, _LOWER, _CAPITALISED, _UPPER, _OTHER = range(SHAPES)

_MAX_WORD_PIECES = 8
_MAX_WORD_LENGTH = 60
_PLAIN = dict.fromkeys(["``", "''", "“", "”", "„", "«", "»"], '"') | dict.fromkeys("`‘’", "'")
_PLAIN |= {"—": "--", "–": "-", "…": "...", "-LRB-": "(", "-RRB-": ")"}
_TYPOGRAPHY = re.compile("|".join(_PLAIN))


class SpecialPieces(msgspec.Struct, frozen=True):
    opening: int
    closing: int
    unknown: int


class Pieces(NamedTuple):
    ids: NDArray[np.int64]
    shapes: NDArray[np.int64]
    """Letter case, which an uncased encoder would not see otherwise."""
    first: NDArray[np.int64]
    """Each word's first piece. The opening and closing marks count as words here."""
    last: NDArray[np.int64]


class PieceSplitter:
    def __init__(self, tokenizer: Tokenizer, special: SpecialPieces) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # A user's "[SEP]" is only text.
        self.tokenizer = tokenizer
        self.special = special
        self._remembered = lru_cache(maxsize=100_000)(self._word_pieces)

    def split(self, words: Iterable[str]) -> Pieces:
        ids, shapes, first = [self.special.opening], [_EDGE], [0]
        for word in words:
            word_ids, word_shapes = self.word_pieces(word)
            first.append(len(ids))
            ids += word_ids
            shapes += word_shapes
        first.append(len(ids))
        ids.append(self.special.closing)
        shapes.append(_EDGE)
        bounds = np.array([*first, len(ids)], np.int64)
        return Pieces(np.array(ids, np.int64), np.array(shapes, np.int64), bounds[:-1], bounds[1:] - 1)

    def word_pieces(self, word: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """A word's piece ids and their shapes."""
        return self._remembered(word[:_MAX_WORD_LENGTH])

    def _word_pieces(self, word: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        plain = _TYPOGRAPHY.sub(lambda match: _PLAIN[match[0]], word)
        ids = self.tokenizer.encode(" " + plain, add_special_tokens=False).ids or [self.special.unknown]
        if len(ids) > _MAX_WORD_PIECES:
            ids = ids[: _MAX_WORD_PIECES - 2] + ids[-2:]
        return tuple(ids), (_shape(word), *[_LATER_PIECE] * (len(ids) - 1))


def _shape(word: str) -> int:
    if word.islower():
        return _LOWER
    if word.isupper() and len(word) > 1:
        return _UPPER
    return _CAPITALISED if word[0].isupper() else _OTHER
