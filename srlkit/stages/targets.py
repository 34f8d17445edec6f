"""Which lexicon matches evoke a frame."""

from collections.abc import Iterable, Mapping, Sequence

from srlkit.lexicon import Unit
from srlkit.matching import is_plausible
from srlkit.protocols import FrameScorer
from srlkit.records import Token, Words
from srlkit.sentence import Sentence
from srlkit.syntax.particles import particle_verbs

Matches = Mapping[Words, Sequence[Unit]]


def targets_by_model(model: FrameScorer, sentence: Sentence, matches: Matches) -> list[Words]:
    scores = dict(zip(matches, model.score_targets(sentence, matches)))
    _favour_particle_verbs(sentence.tokens, scores)
    likely = [(-score, words) for words, score in scores.items() if score >= model.decoding.target_threshold]
    return _without_clashes(words for _, words in sorted(likely))


def targets_by_lexicon(sentence: Sentence, matches: Matches) -> list[Words]:
    """Every match that has the part of speech of one of its units; the longest wins a clash."""
    fitting = [words for words, units in matches.items() if is_plausible(sentence.tokens, words, units)]
    return _without_clashes(sorted(fitting, key=len, reverse=True))


def _favour_particle_verbs(tokens: Sequence[Token], scores: dict[Words, float]) -> None:
    """A verb and particle that the parse ties and the lexicon lists are a target, unless a longer unit is.

    Corpora have too few of them for a model to learn this as well as the parser knows it.
    """
    for pair in filter(scores.__contains__, particle_verbs(tokens)):
        verb, particle = pair
        rivals = [words for words in scores if words[0] == verb and words != pair]
        scores.update({words: 0.0 for words in rivals if particle not in words})
        scores[pair] = 1 - sum(scores[words] for words in rivals)


def _without_clashes(best_first: Iterable[Words]) -> list[Words]:
    """Two targets may share only a later word, as in "chemical and biological weapons"."""
    chosen = []
    firsts: set[int] = set()
    used: set[int] = set()
    for words in best_first:
        if words[0] not in used and firsts.isdisjoint(words):
            chosen.append(words)
            firsts.add(words[0])
            used.update(words)
    return sorted(chosen)
