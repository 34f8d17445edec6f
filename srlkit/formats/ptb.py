"""Penn Treebank brackets, without traces, function tags or markup leaves."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace

from srlkit.errors import RecordError
from srlkit.formats.source import Source
from srlkit.records import Record, spaced_tokens
from srlkit.syntax.tree import FRAGMENTS, Node, parse_tree, write_tree

_NOT_WORDS = {"-NONE-": "traces", "CODE": "markup leaves"}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPED_BRACKET = re.compile("|".join(_BRACKETS))
_BARE_TRACE = re.compile(r"([^\s()])\s+(-NONE-\s+[^\s()]+)")  # MASC has (NP -NONE- *-1).
_FUNCTION_TAGS = re.compile(r"(?<=[A-Z$])[-=][^-].*")


def read(source: Source) -> Iterator[Record]:
    for count, tree in enumerate(read_trees(source), 1):
        if record := record_from_tree(tree, source.left_out):
            yield replace(record, id=f"{source.name}:{count}", doc=source.name)


def read_trees(source: Source) -> Iterator[Node]:
    for number, text in _bracketings(source):
        try:
            yield parse_tree(_BARE_TRACE.sub(r"\1 (\2)", text))
        except RecordError as error:
            raise source.error(number, str(error)) from None


def words_before(tree: Node) -> list[int]:
    """For each leaf, and for the end, how many words precede it. Traces are not words."""
    return [0, *accumulate(leaf.label not in _NOT_WORDS for leaf in tree.leaves())]


def record_from_tree(tree: Node, left_out: Counter[str]) -> Record | None:
    """The sentence under a treebank tree, or `None` if it has no words."""
    leaves = tree.leaves()
    left_out.update(_NOT_WORDS[leaf.label] for leaf in leaves if leaf.label in _NOT_WORDS)
    left_out["function tags"] += sum(_bare(node.label) != node.label for node in tree.walk())
    words = [leaf for leaf in leaves if leaf.label not in _NOT_WORDS]
    if not words:
        return None
    text, tokens = spaced_tokens(unescape(leaf.word or "") for leaf in words)
    tagged = tuple(replace(token, tag=_bare(leaf.label)) for token, leaf in zip(tokens, words))
    before = words_before(tree)
    brackets = [
        (before[start], before[end], _bare(label) or FRAGMENTS)
        for start, end, label in tree.brackets()
        if before[start] < before[end]
    ]
    return Record(text=text, tokens=tagged, tree=write_tree(brackets, tagged))


def unescape(word: str) -> str:
    return _ESCAPED_BRACKET.sub(lambda match: _BRACKETS[match[0]], word)


def _bare(label: str) -> str:
    return _FUNCTION_TAGS.sub("", label)


def _bracketings(source: Source) -> Iterator[tuple[int, str]]:
    """Each outermost bracket's text, with the line it opens on."""
    depth, opened, parts = 0, 0, []
    for number, line in source.lines():
        for piece in re.findall(r"[()]|[^()]+", line):
            if depth == 0:
                if piece.isspace():
                    continue
                if piece != "(":
                    problem = (
                        f"{piece.strip()[:40]!r} is outside every tree. Remove it or balance the brackets."
                    )
                    raise source.error(number, problem)
                opened = number
            parts.append(piece)
            depth += (piece == "(") - (piece == ")")
            if depth == 0:
                yield opened, "".join(parts)
                parts = []
    if depth:
        raise source.error(opened, "this tree is never closed. Add the missing ')'.")
