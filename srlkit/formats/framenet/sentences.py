"""Annotated sentences, from fulltext/*.xml and lu/*.xml."""

import re
from collections import Counter
from collections.abc import Iterator

from srlkit.formats.framenet.frames import JUNK_FRAME
from srlkit.formats.framenet.release import Element, attribute, children, fault
from srlkit.records import Frame, Record, Token, argument_at, target_from_spans


def read_sentences(document: Element, doc: str, left_out: Counter[str]) -> Iterator[Record]:
    """A document's sentences or a unit's exemplars. Exemplars and unannotated sentences are `partial`."""
    is_unit = "frame" in document.attrib
    for sentence in document.iter("{*}sentence"):
        text = (sentence.findtext("{*}text") or "").rstrip()
        frames = []
        for annotation in children(sentence, "annotationSet"):
            name = document.get("frame") if is_unit else annotation.get("frameName")
            unit = document.get("name") if is_unit else annotation.get("luName")
            if name not in (None, JUNK_FRAME) and (frame := _frame(annotation, text, name, unit, left_out)):
                frames.append(frame)
        yield Record(
            id=attribute(sentence, "ID"),
            doc=doc,
            text=text,
            tokens=tuple(Token(word[0], *word.span()) for word in re.finditer(r"\S+", text)),
            frames=tuple(frames),
            partial=is_unit or not frames,
        )


def _frame(
    annotation: Element, text: str, name: str | None, unit: str | None, left_out: Counter[str]
) -> Frame | None:
    spans = [(start, end) for start, end, _ in _labels(annotation, "Target", text, left_out)]
    if not spans:
        return None
    roles = sorted(set(_labels(annotation, "FE", text, left_out)))
    arguments = tuple(argument_at(text, *role) for role in roles)
    return Frame(
        target=target_from_spans(text, spans),
        frame=name,
        lu=unit,
        arguments=None if annotation.get("status") == "UNANN" and not arguments else arguments,
    )


def _labels(
    annotation: Element, kind: str, text: str, left_out: Counter[str]
) -> Iterator[tuple[int, int, str]]:
    for layer in children(annotation, "layer"):
        if layer.get("name") != kind:
            continue
        for label in children(layer, "label"):
            if layer.get("rank", "1") != "1":
                left_out["labels of rank above 1"] += 1
            elif label.get("start") is None or label.get("end") is None:
                left_out["null instantiations"] += 1
            else:
                start, last = _offset(label, "start"), _offset(label, "end")
                covered = text[start : last + 1]
                if covered.strip():
                    start += len(covered) - len(covered.lstrip())
                    yield start, start + len(covered.strip()), attribute(label, "name")
                else:
                    left_out["labels that cover no text"] += 1


def _offset(label: Element, name: str) -> int:
    if not (value := attribute(label, name)).isdecimal():
        raise fault(label, f"{name}={value!r} is not an offset. Give a character position from 0.")
    return int(value)
