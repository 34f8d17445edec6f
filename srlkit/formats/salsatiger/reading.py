"""SalsaTigerXML to records."""

from collections.abc import Iterator

from srlkit.formats.markup import Element, below, elements
from srlkit.formats.salsatiger.graph import Graph
from srlkit.formats.source import Source
from srlkit.records import Frame, Record, Target, argument_at, covering, target_from_spans

_PARTS_BY_TAG = {"V": "v", "N": "n", "J": "a", "ADJ": "a", "ADV": "adv", "R": "adv"}
_UNKEPT = {
    "flag": "flags",
    "uspblock": "underspecification blocks, whose alternatives are all kept",
    "global": "sentence notes",
    "wordtag": "word tags",
    "match": "search matches",
}


def read(source: Source) -> Iterator[Record]:
    """A corpus with a `target` illustrates one lemma, so its records are `partial` and form no document."""
    for count, sentence in enumerate(elements(source, "s"), 1):
        graph, is_sample = Graph(source, sentence), "target" in sentence.getroottree().getroot().attrib
        for name, what in _UNKEPT.items():
            source.left_out[what] += sum(1 for _ in below(sentence, name))
        frames = [_frame(source, graph, frame) for frame in below(sentence, "frame")]
        identifier = sentence.get("id", f"{source.name}:{count}")
        record = Record(
            id=f"{source.name}:{identifier}" if is_sample else identifier,
            doc=None if is_sample else source.name,
            text=graph.text,
            tokens=graph.tokens,
            tree=graph.tree(),
            frames=None if next(below(sentence, "sem"), None) is None else tuple(filter(None, frames)),
            partial=is_sample,
        )
        yield source.checked(record, sentence.sourceline)  # type: ignore[arg-type]


def _frame(source: Source, graph: Graph, frame: Element) -> Frame | None:
    element = next(below(frame, "target"), None)
    if element is None or not (spans := graph.spans(below(element, "fenode"))):
        source.left_out["frames with no target"] += 1
        return None
    arguments = []
    for role in below(frame, "fe"):
        pieces = target_from_spans(graph.text, graph.spans(below(role, "fenode"))).spans
        source.left_out["roles with no words"] += not pieces
        arguments += [argument_at(graph.text, *piece, role.get("name")) for piece in pieces]
    target = target_from_spans(graph.text, spans)
    ordered = tuple(sorted(arguments, key=lambda argument: (argument.start, argument.end)))
    return Frame(target=target, frame=frame.get("name"), lu=_unit(graph, element, target), arguments=ordered)


def _unit(graph: Graph, element: Element, target: Target) -> str | None:
    if not (lemma := element.get("lemma")):
        return None
    tags = [graph.tokens[covering(graph.tokens, *span)[0]].tag or "" for span in target.spans]
    guesses = (part for prefix, part in _PARTS_BY_TAG.items() if any(tag.startswith(prefix) for tag in tags))
    return f"{lemma}.{element.get('pos') or next(guesses, 'x')}"
