"""Find the lexical units that the words of a sentence could be."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from srlkit.lexicon import Lexicon, Unit
from srlkit.records import Record, Token, Words, words_of
from srlkit.syntax.particles import lemma_of, lemmas_of, particle_verbs

MAX_GAP = 6
"""How many tokens may part a verb from the rest of its unit, as in "gave the plan up"."""

_LONGEST = 100
"""No unit has a longer word, and the cache should not hold one."""
_SEPARABLE = frozenset({"v", "idio"})
_COORDINATORS = frozenset({"and", "or", ",", "/"})
_CLAUSE_BREAKS = frozenset(".;:!?")
_INFLECTIONS = (
    (("n", "v", "num", "idio"), {"s": [""], "es": ["", "is"], "ies": ["y"], "ves": ["f", "fe"]}),
    (("n",), {"men": ["man"]}),
    (("v", "idio"), {"ed": ["", "e"], "ied": ["y"], "ing": ["", "e"], "ying": ["ie"]}),
    (("a", "adv"), {"er": ["", "e"], "est": ["", "e"], "ier": ["y"], "iest": ["y"]}),
)

_ANY_PART = "x"
_UNIT_PARTS = {
    "NOUN": ("n",),
    "PROPN": ("n",),
    "VERB": ("v",),
    "AUX": ("v",),  # Taggers often call a main-verb "have" or "get" an auxiliary.
    "ADJ": ("a",),
    "ADV": ("adv",),
    "ADP": ("prep",),
    "NUM": ("num", "n"),
    "DET": ("art", "a"),
    "PRON": ("pron", "n"),
    "CCONJ": ("c",),
    "SCONJ": ("scon", "c", "prep"),
    "INTJ": ("intj",),
}

Bases = dict[str, tuple[str, ...] | None]
"""Possible lemmas of a form, each with the parts of speech that inflect so (`None`: any)."""


class _Trie:
    __slots__ = ("next", "units")

    def __init__(self) -> None:
        self.next: dict[str, _Trie] = {}
        self.units: list[Unit] = []


class UnitMatcher:
    """Looks words up by form and by lemma, so that a tagging mistake cannot hide a unit."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._irregular = lexicon.irregular
        self._bases = lru_cache(maxsize=50_000)(self._find_bases)
        self._root = _Trie()
        self._by_name: dict[str, list[Unit]] = {}
        for frame, entry in lexicon.frames.items():
            for name, lexemes in entry.units.items():
                unit = Unit(name, frame)
                self._by_name.setdefault(name, []).append(unit)
                for spelling in _spellings(name, lexemes):
                    node = self._root
                    for word in spelling:
                        node = node.next.get(word) or node.next.setdefault(word, _Trie())
                    node.units.append(unit)

    def find(self, tokens: Sequence[Token]) -> dict[Words, list[Unit]]:
        """Every word and word group that is in the lexicon, ordered by first word."""
        bases = [
            self._bases(token.form[:_LONGEST], token.lemma and token.lemma[:_LONGEST]) for token in tokens
        ]
        found: dict[Words, list[Unit]] = {}

        def extend(node: _Trie, words: Words, allowed: Iterable[str] | None, gapped: bool) -> None:
            for base, parts in bases[words[-1]].items():
                if (reached := node.next.get(base)) is None:
                    continue
                parts_left = parts if allowed is None else [p for p in allowed if parts is None or p in parts]
                for unit in reached.units:
                    may_part = not gapped or unit.pos in _SEPARABLE or _coordinated(tokens, words)
                    if may_part and (parts_left is None or unit.pos in parts_left):
                        units = found.setdefault(words, [])
                        if unit not in units:
                            units.append(unit)
                if not reached.next:
                    continue
                after = words[-1] + 1
                for word in range(after, min(len(tokens), after + 1 + (0 if gapped else MAX_GAP))):
                    if not reached.next.keys().isdisjoint(bases[word]):
                        extend(reached, (*words, word), parts_left, gapped or word > after)
                    if tokens[word].text in _CLAUSE_BREAKS:
                        break

        for first in range(len(tokens)):
            extend(self._root, (first,), None, False)
        for verb, particle in particle_verbs(tokens):
            words = min(verb, particle), max(verb, particle)
            if words not in found and (units := self._particle_units(tokens, verb, particle)):
                found = dict(sorted({**found, words: units}.items(), key=lambda match: match[0][0]))
        return found

    def units(self, tokens: Sequence[Token], words: Words) -> list[Unit]:
        """The units for a given target: those of all its words, or else of its longest known part."""
        if (
            len(words) == 2
            and (joined := self._spelled(lemmas_of(tokens, words)))
            and len(lemmas_of(tokens, words)) == 1
        ):
            return joined
        found = self.find([replace(tokens[word], head=None) for word in words])
        longest = max(map(len, found), default=0)
        return list(dict.fromkeys(u for part, units in found.items() if len(part) == longest for u in units))

    def named(self, name: str) -> list[Unit]:
        return self._by_name.get(name, [])

    def _particle_units(self, tokens: Sequence[Token], verb: int, particle: int) -> list[Unit]:
        apart = lemma_of(tokens[verb]).lower(), lemma_of(tokens[particle]).lower()
        return self._spelled(lemmas_of(tokens, (verb, particle))) or self._spelled(apart)

    def _spelled(self, lemmas: Sequence[str]) -> list[Unit]:
        node = self._root
        for lemma in lemmas:
            node = node.next.get(lemma) or _Trie()
        return list(dict.fromkeys(node.units))

    def _find_bases(self, text: str, lemma: str | None) -> Bases:
        form = text.lower().replace("’", "'")
        exact = (form, *self._irregular.get(form, ()))
        bases = _regular_bases(form) | dict.fromkeys(exact)
        if lemma is not None:
            bases.setdefault(lemma.lower(), None)
        return bases


def unit_name(tokens: Sequence[Token], words: Words) -> str:
    """The name that a target would have if it were in the lexicon."""
    return (
        f"{' '.join(lemmas_of(tokens, words))}.{_UNIT_PARTS.get(tokens[words[0]].upos or '', [_ANY_PART])[0]}"
    )


def fits_tag(token: Token, unit: Unit) -> bool:
    return token.upos is None or unit.pos in (*_UNIT_PARTS.get(token.upos, ()), _ANY_PART)


def is_plausible(tokens: Sequence[Token], words: Words, units: Sequence[Unit]) -> bool:
    """Whether a word has the tag of one of its units, or a gapped group is joined by an arc."""
    if len(words) == 1:
        return any(fits_tag(tokens[words[0]], unit) for unit in units)
    if words[-1] - words[0] < len(words) or tokens[words[-1]].head == words[0] + 1:
        return True
    return any(tuple(sorted(pair)) == words for pair in particle_verbs(tokens))


def learn_irregular_forms(lexicon: Lexicon, records: Iterable[Record]) -> dict[str, tuple[str, ...]]:
    """Forms such as "bought" for "buy", read off annotated targets."""
    seen: Counter[tuple[str, str]] = Counter()
    for record in records:
        tokens = record.tokens or ()
        for frame in record.frames or ():
            entry = lexicon.frames.get(frame.frame or "")
            lexemes = entry.units.get(frame.lu or "", ()) if entry else ()
            forms = [tokens[word].text.lower() for word in words_of(tokens, frame.target)]
            if len(forms) == len(lexemes):
                seen.update(zip(forms, map(str.lower, lexemes)))
    irregular = defaultdict(list)
    for (form, lemma), count in sorted(seen.items()):
        # A lone, dissimilar pair is more often a misplaced label than a form.
        credible = count >= 3 or form[:2] == lemma[:2]
        if credible and form != lemma and lemma not in _regular_bases(form):
            irregular[form].append(lemma)
    return {form: tuple(lemmas) for form, lemmas in irregular.items()}


def _coordinated(tokens: Sequence[Token], words: Words) -> bool:
    """Whether the words share a head with others, as in "chemical and biological weapons"."""
    return tokens[words[0] + 1].text in _COORDINATORS


def _regular_bases(form: str) -> Bases:
    bases: Bases = {}
    for parts, endings in _INFLECTIONS:
        for ending, restored in endings.items():
            if form.endswith(ending) and len(form) > len(ending) + (ending != "ying"):
                stem = form[: -len(ending)]
                bases |= {stem + letters: parts for letters in restored}
                if ending != "s" and stem[-1:] == stem[-2:-1]:
                    bases[stem[:-1]] = parts
    return bases


def _spellings(name: str, lexemes: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """A unit's words as listed and as named ("bank (on).v"), with hyphens joined and split."""
    lemma = name.rpartition(".")[0].lower()
    listed = " ".join(lexemes).lower()
    if listed == lemma and lemma.isalpha():
        yield (lemma,)
        return
    phrases = [listed, re.sub(r"[ _]*(\(.*?\)|\[.*?\])", "", lemma)]
    phrases += [re.sub(r"-|(?<=\w)'s\b", _set_apart, phrase) for phrase in phrases]
    yield from dict.fromkeys(tuple(phrase.split()) for phrase in phrases if phrase.strip())


def _set_apart(match: re.Match[str]) -> str:
    return f" {match[0]} "
