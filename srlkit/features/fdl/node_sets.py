"""Sets of a tree's nodes as bit masks. Bits follow pre-order, so the lowest is the first to try."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate
from operator import or_

from srlkit.syntax.phrases import Phrases
from srlkit.syntax.tree import Node

INVERSE = {"/": "\\", "/*": "\\*", "<|": ">|", "<*": ">*", "cc": "cc-by", "|": "|"}
INVERSE |= {inverse: operator for operator, inverse in INVERSE.items()}

VALUES: dict[str, Callable[[Phrases, Node], str | None]] = {
    "cat": lambda _, node: node.cat,
    "tag": lambda _, node: node.label,
    "word": lambda phrases, node: None if node.children else phrases.tokens[node.head].form,
    "lemma": lambda phrases, node: None if node.children else phrases.lemmas[node.head],
    "head": lambda phrases, node: phrases.tokens[node.head].form if node.children else None,
    "head_lemma": lambda phrases, node: phrases.lemmas[node.head],
    "head_cat": lambda phrases, node: phrases.leaves[node.head].cat,
}


def members(mask: int) -> Iterator[int]:
    """The places of a set's nodes, in order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class NodeSets:
    """Each table is built when first needed, and then serves every question about the sentence."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.bits = {node: 1 << place for place, node in enumerate(phrases.nodes)}
        self.everything = (1 << len(phrases.nodes)) - 1
        self.known: dict[object, int] = {}
        """The nodes that pass each statement which mentions neither the current node nor the target."""
        self._values: dict[str, dict[str | None, int]] = {}
        self._tables: dict[str, list[int]] = {}
        self._images: dict[tuple[str, int], int] = {}

    def bit(self, node: Node) -> int:
        """A span that is no node is represented by the part of it that holds its head."""
        return self.bits.get(node) or self.bits[next(c for c in node.children if c.end > node.head)]

    def by_value(self, attribute: str) -> dict[str | None, int]:
        if attribute not in self._values:
            found: dict[str | None, int] = defaultdict(int)
            self._values[attribute] = found
            for node, bit in self.bits.items():
                found[VALUES[attribute](self.phrases, node)] |= bit
            if attribute == "cat":
                for tag, mask in self.by_value("tag").items():
                    found[tag] |= mask
                found["NPB"] |= found["NP"] & ~self.related("/*", found["NP"])
        return self._values[attribute]

    def related(self, operator: str, mask: int) -> int:
        """Every Y such that `X operator Y` for some X in the set."""
        table = self._tables.get(operator) or self._tables.setdefault(operator, self._table(operator))
        if not mask & (mask - 1):
            return mask and table[mask.bit_length() - 1]
        if (image := self._images.get((operator, mask))) is None:
            image = 0
            for place in members(mask):
                image |= table[place]
            self._images[operator, mask] = image
        return image

    def _table(self, operator: str) -> list[int]:
        bits = self.bits
        match operator:
            case "/":
                return [bits[node.parent] if node.parent else 0 for node in bits]
            case "\\":
                return [sum([bits[child] for child in node.children]) for node in bits]
            case "|":
                return [self.related("\\", self.related("/", bit)) & ~bit for bit in bits.values()]
            case "<|" | ">|":
                return [
                    self.related("|", bit) & (-bit if operator == "<|" else bit - 1) for bit in bits.values()
                ]
            case "/*" | "cc-by":
                step = "/" if operator == "/*" else "|"
                inherited: dict[Node | None, int] = {}
                for node, bit in bits.items():
                    inherited[node] = self.related(step, bit) | inherited.get(node.parent, 0)
                return list(inherited.values())
            case "\\*":
                # A node's descendants follow it in pre-order, up to its last word.
                return [2 * bits[self.phrases.leaves[node.end - 1]] - 2 * bit for node, bit in bits.items()]
            case "cc":
                reach = {node: bit | self.related("\\*", bit) for node, bit in bits.items()}
                return [reach[n.parent] & ~bits[n.parent] & ~reach[n] if n.parent else 0 for n in bits]
        return self._order_table(operator == "<*")

    def _order_table(self, rightward: bool) -> list[int]:
        edges = [0] * (len(self.phrases.leaves) + 1)
        for node, bit in self.bits.items():
            edges[node.start if rightward else node.end] |= bit
        if rightward:
            from_here = list(accumulate(reversed(edges), or_))[::-1]
            return [from_here[node.end] for node in self.bits]
        until_here = list(accumulate(edges, or_))
        return [until_here[node.start] for node in self.bits]
