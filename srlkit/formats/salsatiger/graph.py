"""One sentence's syntax graph, whose phrases may have gaps."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from srlkit.formats.markup import Element, below
from srlkit.formats.source import Source
from srlkit.records import Span, spaced_tokens
from srlkit.syntax.tree import FRAGMENTS, Bracket, escape, write_tree

_EMPTY = ("", "--")
_TOPS = ("VROOT", "ROOT", FRAGMENTS)


class Graph:
    def __init__(self, source: Source, sentence: Element) -> None:
        self._source = source
        terminals = list(below(sentence, "t"))
        self.text, plain = spaced_tokens(t.get("word", "").strip() or "_" for t in terminals)
        self.tokens = tuple(
            replace(p, lemma=_value(t, "lemma"), tag=_value(t, "pos")) for p, t in zip(plain, terminals)
        )
        self._words = {t.get("id"): {word} for word, t in enumerate(terminals)}
        self._phrases = {phrase.get("id"): phrase for phrase in below(sentence, "nt")}
        edges = {
            name: [e.get("idref") for e in below(phrase, "edge")] for name, phrase in self._phrases.items()
        }
        try:
            self._upward = [name for name in TopologicalSorter(edges).static_order() if name in edges]
        except CycleError:
            raise self.fault(sentence, "a phrase contains itself. Correct its edges.") from None
        for name in self._upward:
            self._words[name] = {w for child in edges[name] for w in self._under(child, self._phrases[name])}
        # TIGER leaves punctuation outside all phrases, and that is no real gap.
        inner = (name for name, phrase in self._phrases.items() if phrase.get("cat") not in _TOPS)
        self._loose = set(range(len(terminals))).difference(*(self._words[name] for name in inner))
        self._parts: dict[str | None, Span] = {}
        for split in below(sentence, "splitword"):
            self._add_parts(split)
        left_out = source.left_out
        left_out["edge labels"] += sum(
            edge.get("label", "-") not in ("-", *_EMPTY) for edge in below(sentence, "edge")
        )
        left_out["secondary edges"] += sum(1 for _ in below(sentence, "secedge"))
        other = (
            {key for key in t.attrib if _value(t, str(key))} - {"id", "word", "lemma", "pos"}
            for t in terminals
        )
        left_out["words' morphology and other attributes"] += sum(map(bool, other))

    def tree(self) -> str | None:
        """A phrase with a gap becomes one phrase for each of its pieces."""
        brackets: list[Bracket] = []
        for name in reversed(self._upward):
            if (label := self._phrases[name].get("cat", "")) not in _TOPS:
                runs = self._runs(self._words[name])
                self._source.left_out["gaps in phrases, which are split there"] += max(0, len(runs) - 1)
                brackets += [(*run, escape(label or "X")) for run in runs]
        return (
            write_tree(
                [(0, len(self.tokens), FRAGMENTS)] * self._is_fragmented(brackets) + brackets, self.tokens
            )
            if brackets
            else None
        )

    def spans(self, pointers: Iterable[Element]) -> list[Span]:
        """The characters under some nodes, in as few pieces as can be."""
        words, spans = set(), []
        for pointer in pointers:
            name = pointer.get("idref")
            if name in self._parts:
                spans.append(self._parts[name])
            elif name in self._words:
                words |= {word for run in self._runs(self._words[name]) for word in range(*run)}
            else:
                self._source.left_out["pointers to nodes outside the sentence"] += 1
        return spans + [(self.tokens[word].start, self.tokens[word].end) for word in words]

    def fault(self, element: Element, problem: str) -> Exception:
        return self._source.error(element.sourceline, problem)  # type: ignore[arg-type]

    def _is_fragmented(self, brackets: list[Bracket]) -> bool:
        return all((start, end) != (0, len(self.tokens)) for start, end, _ in brackets)

    def _under(self, name: str | None, pointer: Element) -> set[int]:
        if name not in self._words:
            raise self.fault(pointer, f"the sentence has no node {name}. Correct the idref.")
        return self._words[name]

    def _runs(self, words: set[int]) -> list[Span]:
        runs: list[Span] = []
        for word in sorted(words):
            if runs and self._loose.issuperset(range(runs[-1][1], word)):
                runs[-1] = runs[-1][0], word + 1
            else:
                runs.append((word, word + 1))
        return runs

    def _add_parts(self, split: Element) -> None:
        token = self.tokens[min(self._under(split.get("idref"), split))]
        position = 0
        for part in below(split, "part"):
            word = part.get("word", "")
            start = token.text.lower().find(word.lower(), position)
            # A part that is respelled, as "Schule" is in "Schulhaus", stands for the whole word.
            span = (start, start + len(word)) if word and 0 <= start <= len(token.text) - len(word) else None
            self._source.left_out["parts that do not spell their word"] += span is None
            start, end = span or (0, len(token.text))
            self._parts[part.get("id")] = token.start + start, token.start + end
            position = span[1] if span else position


def _value(element: Element, name: str) -> str | None:
    return None if element.get(name, "") in _EMPTY else element.get(name)
