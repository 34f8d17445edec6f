"""One sentence's counts for tags, lemmas, dependencies and brackets."""

from collections.abc import Sequence
from itertools import accumulate

from srlkit.evaluation.alignment import Extent, Ruler
from srlkit.evaluation.counts import Counts, compare
from srlkit.records import Record
from srlkit.syntax.tree import FRAGMENTS, parse_tree

# The settings of evalb's COLLINS.prm. MASC has one tag for both kinds of quote.
_PUNCTUATION = frozenset({",", ":", "``", "''", ".", '"'})
_SAME_LABEL = {"PRT": "ADVP"}


def count_syntax(gold: Record, predicted: Record) -> dict[str, Counts]:
    """Counts for the layers that the gold record has. Tokens match by their characters."""
    expected, found = _word_facts(gold), _word_facts(predicted)
    counts = {
        metric: compare(
            facts.items(), [fact for fact in found[metric].items() if _judged(fact[0], facts, gold)]
        )
        for metric, facts in expected.items()
        if facts
    }
    if gold.tree is not None:
        counts["brackets"] = _count_brackets(gold, predicted)
    return counts


def _judged(word: Extent, facts: dict[Extent, object], gold: Record) -> bool:
    """Where the gold layer has gaps, only its own words count."""
    return word in facts or len(facts) == len(gold.tokens or ())


def _word_facts(record: Record) -> dict[str, dict[Extent, object]]:
    ruler = Ruler(record.text)
    tokens = record.tokens or ()
    extents = [(), *(ruler.extent((token.start, token.end)) for token in tokens)]
    words = list(zip(extents[1:], tokens))
    arcs = [
        (word, extents[token.head], token.deprel or "") for word, token in words if token.head is not None
    ]
    return {
        "tags": {word: token.tag for word, token in words if token.tag},
        "upos": {word: token.upos for word, token in words if token.upos},
        "lemmas": {word: token.lemma for word, token in words if token.lemma},
        "uas": {word: head for word, head, _ in arcs},
        "las": {word: (head, deprel.partition(":")[0]) for word, head, deprel in arcs},
        "las_subtypes": {word: (head, deprel) for word, head, deprel in arcs},
    }


def _count_brackets(gold: Record, predicted: Record) -> Counts:
    counted = [
        leaf.label not in _PUNCTUATION
        for leaf, token in zip(parse_tree(gold.tree or "").leaves(), gold.tokens or ())
        for character in token.text
        if not character.isspace()
    ]
    before = [0, *accumulate(counted)]
    return compare(_brackets(gold, before), _brackets(predicted, before))


def _brackets(record: Record, before: Sequence[int]) -> list[tuple[int, int, str]]:
    """Phrases by how many characters of words, not punctuation, precede their edges."""
    if record.tree is None:
        return []
    edges = [0, *accumulate(len("".join(token.text.split())) for token in record.tokens or ())]
    places = [before[min(edge, len(before) - 1)] for edge in edges]
    return [
        (places[start], places[end], _SAME_LABEL.get(label, label))
        for start, end, label in parse_tree(record.tree).brackets()
        if label != FRAGMENTS and places[start] < places[end]
    ]
