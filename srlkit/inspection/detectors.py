"""What a feature file yields for each frame and tree node of a sentence."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from srlkit.features.fdl.detectors import Value, compile_detectors
from srlkit.features.featlets.resources import read_clusters
from srlkit.features.question import Focus, Question
from srlkit.sentence import Sentence
from srlkit.syntax.tagset import NIL
from srlkit.syntax.tree import Node
from srlkit.tables import printable

_MAX_QUOTE = 50


class FdlProbe:
    def __init__(self, name: str, text: str) -> None:
        self._detectors = {detector.name: detector for detector in compile_detectors([(name, text)])}

    def values(self, question: Question) -> dict[str, Value]:
        return {name: detector.value(question) for name, detector in self._detectors.items()}

    def matched(self, name: str, question: Question) -> list[tuple[str, list[Node]]]:
        return self._detectors[name].matched(question)


class FeatletProbe:
    """Top and Cnt need a training set's counts, so here they let everything through."""

    def __init__(self, name: str, text: str, clusters: Path | None) -> None:
        from srlkit.features.featlets.extractor import Extractor
        from srlkit.features.featlets.files import parse_featlets, write_feature
        from srlkit.features.featlets.templates import transform_of

        products = [product for own in parse_featlets(name, text).values() for product in own]
        plain = [tuple(t[:-1] if transform_of(t) else t for t in product) for product in products]
        self._names = list(map(write_feature, products))
        self._extractor = Extractor(plain, read_clusters(clusters) if clusters else None)

    def values(self, question: Question) -> dict[str, Value]:
        return {name: own or None for name, own in zip(self._names, self._extractor.values(question))}

    def matched(self, name: str, question: Question) -> list[tuple[str, list[Node]]]:
        return []


def as_json_lines(sentence: Sentence, probe: FdlProbe | FeatletProbe) -> Iterator[str]:
    for focus in _foci(sentence):
        target = _offsets(sentence, focus.node)
        for node in focus.phrases.nodes:
            question = Question(focus, node)
            line = {
                "id": sentence.record.id,
                "frame": None if focus.frame == NIL else focus.frame,
                "target": target,
                "node": _offsets(sentence, node) | {"cat": node.cat, "tag": node.label},
                "values": probe.values(question),
            }
            yield msgspec.json.encode(line).decode()


def as_outline(sentence: Sentence, probe: FdlProbe | FeatletProbe) -> Iterator[str]:
    """The tree for each frame, with the detectors that match at each node and the nodes that they bound."""
    for focus in _foci(sentence):
        yield printable(f"{sentence.record.id}  {focus.frame}, target {_quote(sentence, focus.node)}")
        for node in focus.phrases.nodes:
            question, indent = Question(focus, node), "  " * (node.depth + 1)
            yield f"{indent}{_quote(sentence, node)}"
            for feature, value in probe.values(question).items():
                if value not in (None, False):
                    shown = f"<{', '.join(value)}>" if isinstance(value, list) else "true"
                    bindings = "; ".join(
                        f"{name}: {', '.join(_quote(sentence, bound) for bound in nodes) or 'none'}"
                        for name, nodes in probe.matched(feature, question)
                    )
                    yield printable(f"{indent}  * {feature} = {shown}    {bindings}".rstrip())
        yield ""


def _foci(sentence: Sentence) -> list[Focus]:
    return [Focus(sentence.phrases, sentence.words_of(f.target), f.frame or NIL) for f in sentence.frames()]


def _offsets(sentence: Sentence, node: Node) -> dict[str, object]:
    return {"start": sentence.tokens[node.start].start, "end": sentence.tokens[node.end - 1].end}


def _quote(sentence: Sentence, node: Node) -> str:
    text = sentence.record.text[sentence.tokens[node.start].start : sentence.tokens[node.end - 1].end]
    short = text if len(text) <= _MAX_QUOTE else f"{text[:25]}...{text[-22:]}"
    return printable(f'{node.label} "{short}"')
