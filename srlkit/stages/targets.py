"""Which lexicon matches evoke a frame."""

from collections.abc import Iterable, Mapping, Sequence

from srlkit.lexicon import Unit
from srlkit.protocols import Scorer
from srlkit.records import Token, Words
from srlkit.sentence import Sentence

Matches = Mapping[Words, Sequence[Unit]]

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


def targets_by_model(model: Scorer, sentence: Sentence, matches: Matches) -> list[Words]:
    scored = zip(model.score_targets(sentence, matches), matches)
    likely = [(-score, words) for score, words in scored if score >= model.decoding.target_threshold]
    return _without_clashes(words for _, words in sorted(likely))


def targets_by_lexicon(sentence: Sentence, matches: Matches) -> list[Words]:
    """Every match that has the part of speech of one of its units; the longest wins a clash."""
    fitting = [words for words, units in matches.items() if _fits(sentence.tokens, words, units)]
    return _without_clashes(sorted(fitting, key=len, reverse=True))


def unit_name(tokens: Sequence[Token], words: Words) -> str:
    """The name that a target would have if it were in the lexicon."""
    lemma = " ".join(tokens[word].lemma or tokens[word].text for word in words).lower()
    return f"{lemma}.{_UNIT_PARTS.get(tokens[words[0]].upos or '', ('x',))[0]}"


def _fits(tokens: Sequence[Token], words: Words, units: Sequence[Unit]) -> bool:
    first, last = tokens[words[0]], tokens[words[-1]]
    if len(words) == 1:
        return first.upos is None or any(unit.pos in _UNIT_PARTS.get(first.upos, ()) for unit in units)
    return words[-1] - words[0] < len(words) or last.head == words[0] + 1


def _without_clashes(best_first: Iterable[Words]) -> list[Words]:
    """Two targets may share only a later word, as in "chemical and biological weapons"."""
    chosen, firsts, used = [], set(), set()
    for words in best_first:
        if words[0] not in used and firsts.isdisjoint(words):
            chosen.append(words)
            firsts.add(words[0])
            used.update(words)
    return sorted(chosen)
