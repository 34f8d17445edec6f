"""Phrases from Universal Dependencies, for records that have no tree."""

from collections.abc import Iterator, Sequence

from srlkit.decoding.arborescence import find_cycle
from srlkit.errors import RecordError
from srlkit.records import Token
from srlkit.syntax.tree import FRAGMENTS, Bracket

# Dependents join their head from the inside out, and each of these layers closes a phrase.
_CORE, _MODIFIED, _AUXILIARY, _CLAUSE, _MARKED, _JOINED = range(6)

_PHRASE = dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "SYM"), "NP") | {"ADJ": "ADJP", "ADV": "ADVP"}
_PHRASE |= {"VERB": "VP", "AUX": "VP"}
_BARE = frozenset(
    {"aux", "cop", "case", "mark", "cc", "det", "punct", "compound", "flat", "fixed", "amod", "nummod"}
)
_LAYERS = dict.fromkeys(("aux", "cop"), _AUXILIARY) | dict.fromkeys(("nsubj", "csubj", "expl"), _CLAUSE)
_LAYERS |= dict.fromkeys(("case", "mark"), _MARKED) | dict.fromkeys(("conj", "cc", "parataxis"), _JOINED)


def project(tokens: Sequence[Token]) -> list[Bracket]:
    """Brackets, outer before inner: a PP above its NP, a clause above its VP, a VP for each auxiliary."""
    heads = _projective_heads(tokens)
    dependents: list[list[int]] = [[] for _ in range(len(tokens) + 1)]
    for word, head in enumerate(heads):
        dependents[head].append(word)
    order = list(dependents[-1])
    for word in order:
        order += dependents[word]
    extents = [(word, word + 1) for word in range(len(tokens))]
    brackets: list[Bracket] = []
    for word in reversed(order):
        for label, joining in _layers(tokens, word, dependents[word]):
            edges = [edge for member in (word, *joining) for edge in extents[member]]
            extents[word] = min(edges), max(edges)
            brackets.append((*extents[word], label))
    if len(dependents[-1]) > 1 or not brackets:
        brackets.append((0, len(tokens), FRAGMENTS))
    return brackets[::-1]


def _layers(tokens: Sequence[Token], word: int, dependents: Sequence[int]) -> Iterator[tuple[str, list[int]]]:
    """The phrases that a word heads, innermost first, each with the dependents that it adds."""
    label = _PHRASE.get(tokens[word].upos or "", "X")
    if not dependents and (_relation(tokens[word]) in _BARE or label == "X"):
        return
    layers: dict[tuple[int, int], list[int]] = {(_CORE, 0): []}
    for side in ([d for d in reversed(dependents) if d < word], [d for d in dependents if d > word]):
        layer = (_CORE, 0)
        for dependent in side:
            own = _layer(tokens, dependent, word, label)
            layer = max(layer, (own, abs(dependent - word) if own == _AUXILIARY else 0))
            layers.setdefault(layer, []).append(dependent)
    if label == "VP" and _relation(tokens[word]) not in ("conj", "amod"):
        layers.setdefault((_CLAUSE, 0), [])
    for (kind, _), joining in sorted(layers.items()):
        if kind == _MARKED:
            label = "PP" if any(_relation(tokens[d]) == "case" for d in joining) else "SBAR"
        label = {_AUXILIARY: "VP", _CLAUSE: "S"}.get(kind, label)
        yield label, joining


def _layer(tokens: Sequence[Token], dependent: int, head: int, label: str) -> int:
    token = tokens[dependent]
    relation = _relation(token)
    if relation == "punct" and dependent == len(tokens) - 1:
        return _CLAUSE if label == "VP" else _JOINED
    if token.tag == "POS" or (relation == "mark" and token.upos == "PART"):
        return _CORE if token.tag == "POS" else _AUXILIARY
    if label == "NP" and dependent > head and relation in ("nmod", "acl", "appos"):
        return _MODIFIED
    return _LAYERS.get(relation, _CORE)


def _relation(token: Token) -> str:
    return (token.deprel or "").partition(":")[0]


def _projective_heads(tokens: Sequence[Token]) -> list[int]:
    """Heads from 0, with -1 for the root, after lifting the arcs that cross others."""
    heads = [(token.head or 0) - 1 for token in tokens]
    if cycle := find_cycle([0, *(head + 1 for head in heads)]):
        raise RecordError(f"the heads of tokens {', '.join(map(str, cycle))} form a cycle. Correct one.")
    for word, token in enumerate(tokens):
        # A conjunction stands between its conjuncts, not inside the second.
        if token.deprel in ("cc", "punct") and word < heads[word] and tokens[heads[word]].deprel == "conj":
            heads[word] = heads[heads[word]]
    while (lifted := _shortest_crossing(heads)) is not None:
        heads[lifted] = heads[heads[lifted]]
    return heads


def _shortest_crossing(heads: Sequence[int]) -> int | None:
    """A word whose arc passes over one that its head does not dominate."""

    def descends(word: int, ancestor: int) -> bool:
        while word not in (ancestor, -1):
            word = heads[word]
        return word == ancestor

    for word in sorted(range(len(heads)), key=lambda word: abs(heads[word] - word)):
        head = heads[word]
        if head >= 0 and not all(descends(w, head) for w in range(min(word, head) + 1, max(word, head))):
            return word
    return None
