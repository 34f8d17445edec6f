"""The XML that the SemEval 2007 scorer reads. It is FNCorpusXml, so `import` reads it back as framenet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO

from lxml import etree
from lxml.etree import SubElement

from srlkit.formats.markup import Element, writable, write_document
from srlkit.records import Record

_OPENING = (
    '<corpus ID="1" name="srlkit"><documents><document ID="1" description="srlkit">'
    '<paragraphs><paragraph ID="1" documentOrder="1"><sentences>'
)
_CLOSING = "</sentences></paragraph></paragraphs></document></documents></corpus>"


def write(records: Iterable[Record], stream: IO[bytes], left_out: Counter[str]) -> None:
    """Sentences are numbered from 0, so export gold and predictions in the same order."""
    ids = map(str, count(1))
    sentences = (_sentence(record, number, ids, left_out) for number, record in enumerate(records))
    write_document(stream, _OPENING, sentences, _CLOSING)


def _sentence(record: Record, number: int, ids: Iterator[str], left_out: Counter[str]) -> Element:
    tokens = " ".join(dict.fromkeys(f"{token.start}-{token.end - 1}" for token in record.tokens or ()))
    sentence = etree.Element("sentence", ID=str(number), tokens=tokens)
    SubElement(sentence, "text").text = writable(record.text, left_out)
    annotations = SubElement(sentence, "annotationSets")
    for frame in record.frames or ():
        if frame.frame is None:
            left_out["targets with no frame"] += 1
            continue
        annotation = SubElement(
            annotations, "annotationSet", ID=next(ids), frameName=writable(frame.frame, left_out)
        )
        if frame.lu:
            annotation.set("luName", writable(frame.lu, left_out))
        layers = SubElement(annotation, "layers")
        roles = [
            (argument.role, argument.start, argument.end)
            for argument in frame.arguments or ()
            if argument.role
        ]
        left_out["arguments with no role"] += len(frame.arguments or ()) - len(roles)
        for name, spans in (("Target", [("Target", *span) for span in frame.target.spans]), ("FE", roles)):
            labels = SubElement(SubElement(layers, "layer", ID=next(ids), name=name, rank="1"), "labels")
            for label, start, end in spans:
                edges = {"start": str(start), "end": str(end - 1)}
                SubElement(labels, "label", {"ID": next(ids), "name": writable(label, left_out), **edges})
    return sentence
