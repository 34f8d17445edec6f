"""What detectors yield for each frame and tree node of a sentence."""

from collections.abc import Iterator, Sequence

import msgspec

from srlkit.features.fdl.detectors import Detector
from srlkit.features.question import Focus, Question
from srlkit.sentence import Sentence
from srlkit.syntax.tagset import NIL
from srlkit.syntax.tree import Node
from srlkit.tables import printable

_MAX_QUOTE = 50


def as_json_lines(sentence: Sentence, detectors: Sequence[Detector]) -> Iterator[str]:
    for focus in _foci(sentence):
        target = _offsets(sentence, focus.node)
        for node in focus.phrases.nodes:
            question = Question(focus, node)
            line = {
                "id": sentence.record.id,
                "frame": None if focus.frame == NIL else focus.frame,
                "target": target,
                "node": _offsets(sentence, node) | {"cat": node.cat, "tag": node.label},
                "values": {detector.name: detector.value(question) for detector in detectors},
            }
            yield msgspec.json.encode(line).decode()


def as_outline(sentence: Sentence, detectors: Sequence[Detector]) -> Iterator[str]:
    """The tree for each frame, with the detectors that match at each node and the nodes that they bound."""
    for focus in _foci(sentence):
        yield printable(f"{sentence.record.id}  {focus.frame}, target {_quote(sentence, focus.node)}")
        for node in focus.phrases.nodes:
            question, indent = Question(focus, node), "  " * (node.depth + 1)
            yield f"{indent}{_quote(sentence, node)}"
            for detector in detectors:
                if (value := detector.value(question)) not in (None, False):
                    shown = f"<{', '.join(value)}>" if isinstance(value, list) else "true"
                    bindings = "; ".join(
                        f"{name}: {', '.join(_quote(sentence, bound) for bound in nodes) or 'none'}"
                        for name, nodes in detector.matched(question)
                    )
                    yield printable(f"{indent}  * {detector.name} = {shown}    {bindings}".rstrip())
        yield ""


def _foci(sentence: Sentence) -> list[Focus]:
    return [Focus(sentence.phrases, sentence.words_of(f.target), f.frame or NIL) for f in sentence.frames()]


def _offsets(sentence: Sentence, node: Node) -> dict[str, object]:
    return {"start": sentence.tokens[node.start].start, "end": sentence.tokens[node.end - 1].end}


def _quote(sentence: Sentence, node: Node) -> str:
    text = sentence.record.text[sentence.tokens[node.start].start : sentence.tokens[node.end - 1].end]
    short = text if len(text) <= _MAX_QUOTE else f"{text[:25]}...{text[-22:]}"
    return printable(f'{node.label} "{short}"')
