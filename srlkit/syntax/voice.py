"""Whether a verb is active or passive."""

from srlkit.syntax.phrases import Phrases
from srlkit.syntax.tagset import NIL
from srlkit.syntax.tree import Node

_PASSIVE_AUXILIARIES = ("be", "get")


def voice_of(phrases: Phrases, word: Node) -> str:
    """A past participle is passive unless the nearest auxiliary above it is perfect "have"."""
    if word.cat != "verb":
        return NIL
    if word.label != "VBN":
        marked = (t.head == word.start + 1 and t.deprel == "aux:pass" for t in phrases.tokens)
        return "passive" if any(marked) else "active"
    for node in word.ancestors():
        if node.cat != "verb" and node.label not in ("SQ", "SINV"):
            break
        auxiliary = phrases.lemmas[node.head]
        if node.head != word.start and auxiliary in ("have", *_PASSIVE_AUXILIARIES):
            return "active" if auxiliary == "have" else "passive"
    return "passive"
