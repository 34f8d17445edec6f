"""Annotated sentences, from fulltext/*.xml and lu/*.xml."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from srlkit.formats.framenet.frames import JUNK_FRAME
from srlkit.formats.framenet.release import Element, attribute, fault
from srlkit.records import Frame, Record, Token, argument_at, target_from_spans


def read_sentences(document: Element, doc: str, left_out: Counter[str]) -> Iterator[Record]:
    """A document's sentences or a unit's exemplars."""
    for sentence in document.iter("{*}sentence"):
        yield read_sentence(sentence, sentence.iter("{*}annotationSet"), document, doc, left_out)


def read_sentence(
    sentence: Element, annotations: Iterable[Element], root: Element, doc: str, left_out: Counter[str]
) -> Record:
    """Exemplars and unannotated sentences are `partial`."""
    is_unit = "frame" in root.attrib
    text = (sentence.findtext("{*}text") or "").rstrip()
    frames = []
    for annotation in annotations:
        name = root.get("frame") if is_unit else annotation.get("frameName")
        unit = root.get("name") if is_unit else annotation.get("luName")
        others = (layer for layer in annotation.iter("{*}layer") if layer.get("name") not in ("Target", "FE"))
        left_out["labels of other layers, such as PT and GF"] += sum(
            1 for layer in others for _ in layer.iter("{*}label")
        )
        if name not in (None, JUNK_FRAME) and (frame := _frame(annotation, text, name, unit, left_out)):
            frames.append(frame)
    # The attribute is our export's. FrameNet's own text is split at spaces.
    listed = [(int(a), int(b) + 1) for a, b in re.findall(r"(\d+)-(\d+)", sentence.get("tokens", ""))]
    spans = listed or [word.span() for word in re.finditer(r"\S+", text)]
    return Record(
        id=attribute(sentence, "ID"),
        doc=doc,
        text=text,
        tokens=tuple(Token(text[start:end], start, end) for start, end in spans),
        frames=tuple(frames),
        partial=is_unit or not frames,
    )


def _frame(
    annotation: Element, text: str, name: str | None, unit: str | None, left_out: Counter[str]
) -> Frame | None:
    spans = [(start, end) for start, end, _ in _labels(annotation, "Target", text, left_out)]
    roles = sorted(set(_labels(annotation, "FE", text, left_out)))
    if not spans:
        left_out["roles of frames with no target"] += len(roles)
        return None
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
    for layer in annotation.iter("{*}layer"):
        if layer.get("name") != kind:
            continue
        for label in layer.iter("{*}label"):
            if layer.get("rank", "1") != "1":
                left_out["labels of rank above 1"] += 1
            elif label.get("start") is None or label.get("end") is None:
                left_out["null instantiations"] += 1
            else:
                start, last = _offset(label, "start"), _offset(label, "end")
                covered = text[start : last + 1]
                if covered.strip():
                    start += len(covered) - len(covered.lstrip())
                    yield (
                        start,
                        start + len(covered.strip()),
                        attribute(label, "name") if kind == "FE" else kind,
                    )
                else:
                    left_out["labels that cover no text"] += 1


def _offset(label: Element, name: str) -> int:
    if not (value := attribute(label, name)).isdecimal():
        raise fault(label, f"{name}={value!r} is not an offset. Give a character position from 0.")
    return int(value)
