"""Which lexicon matches evoke a frame."""

from collections.abc import Iterable, Mapping, Sequence

from srlkit.lexicon import Unit
from srlkit.matching import is_plausible
from srlkit.protocols import FrameScorer
from srlkit.records import Words
from srlkit.sentence import Sentence

Matches = Mapping[Words, Sequence[Unit]]


def targets_by_model(model: FrameScorer, sentence: Sentence, matches: Matches) -> list[Words]:
    scored = zip(model.score_targets(sentence, matches), matches)
    likely = [(-score, words) for score, words in scored if score >= model.decoding.target_threshold]
    return _without_clashes(words for _, words in sorted(likely))


def targets_by_lexicon(sentence: Sentence, matches: Matches) -> list[Words]:
    """Every match that has the part of speech of one of its units; the longest wins a clash."""
    fitting = [words for words, units in matches.items() if is_plausible(sentence.tokens, words, units)]
    return _without_clashes(sorted(fitting, key=len, reverse=True))


def _without_clashes(best_first: Iterable[Words]) -> list[Words]:
    """Two targets may share only a later word, as in "chemical and biological weapons"."""
    chosen, firsts, used = [], set(), set()
    for words in best_first:
        if words[0] not in used and firsts.isdisjoint(words):
            chosen.append(words)
            firsts.add(words[0])
            used.update(words)
    return sorted(chosen)
