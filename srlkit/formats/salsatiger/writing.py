"""Records to SalsaTigerXML."""

from collections import Counter
from collections.abc import Iterable
from typing import IO

from lxml import etree

from srlkit.formats.markup import Element, writable, write_document
from srlkit.records import Record, covering, words_of
from srlkit.syntax.phrases import Phrases
from srlkit.syntax.tree import FRAGMENTS, parse_tree, write_tree

_OPENING = (
    '<corpus corpusname="srlkit"><head><frames xmlns="http://www.clt-st.de/framenet/frame-database"/>'
    '<wordtags xmlns="http://www.clt-st.de/salsa/wordtags"/><flags/>'
    "<annotation><edgelabel/><secedgelabel/></annotation></head><body>"
)


def write(records: Iterable[Record], stream: IO[bytes], left_out: Counter[str]) -> None:
    sentences = (_sentence(record, f"s{number}", left_out) for number, record in enumerate(records, 1))
    write_document(stream, _OPENING, sentences, "</body></corpus>")


def _sentence(record: Record, name: str, left_out: Counter[str]) -> Element:
    def add(parent: Element, tag: str, **attributes: str | None) -> Element:
        return etree.SubElement(parent, tag, {k: writable(v, left_out) for k, v in attributes.items() if v})

    tokens = record.tokens or ()
    left_out["dependency trees"] += any(token.head for token in tokens)
    phrases = Phrases(parse_tree(record.tree or write_tree([(0, len(tokens), FRAGMENTS)], tokens)), tokens)
    inner = [node for node in phrases.nodes if node.children]
    ids = {node: f"{name}_{number}" for number, node in enumerate(phrases.leaves, 1)}
    ids |= {node: f"{name}_{number}" for number, node in enumerate(inner, max(500, len(tokens) + 1))}
    sentence = etree.Element("s", id=name if record.id is None else writable(str(record.id), left_out))
    graph = add(sentence, "graph", root=ids[phrases.root])
    terminals, nonterminals = add(graph, "terminals"), add(graph, "nonterminals")
    for token, leaf in zip(tokens, phrases.leaves):
        add(terminals, "t", id=ids[leaf], word=token.form, lemma=token.lemma, pos=token.tag or token.upos)
    for node in inner:
        phrase = add(nonterminals, "nt", id=ids[node], cat=node.label)
        for child in node.children:
            add(phrase, "edge", label="-", idref=ids[child])
    if record.frames is None:
        return sentence
    frames = add(add(sentence, "sem"), "frames")
    for number, frame in enumerate(record.frames, 1):
        element = add(frames, "frame", name=frame.frame, id=f"{name}_f{number}")
        lemma, _, part = (frame.lu or "").rpartition(".")
        target = add(element, "target", lemma=lemma or part, pos=lemma and part)
        for word in words_of(tokens, frame.target):
            add(target, "fenode", idref=ids[phrases.leaves[word]])
        for place, argument in enumerate(frame.arguments or (), 1):
            role = add(element, "fe", name=argument.role, id=f"{name}_f{number}_e{place}")
            for node in phrases.pieces(covering(tokens, argument.start, argument.end)):
                add(role, "fenode", idref=ids[node])
    return sentence
