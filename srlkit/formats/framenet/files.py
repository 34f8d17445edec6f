"""Single FrameNet files: today's two layouts, and the older FNXml and FNCorpusXml."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from srlkit.formats.framenet.sentences import read_sentence
from srlkit.formats.markup import below, elements, opening_elements
from srlkit.formats.source import Source
from srlkit.records import Record

_OLD_UNIT = "lexunit-annotation"
ROOTS = ("fullTextAnnotation", "lexUnit", _OLD_UNIT)


def read(source: Source) -> Iterator[Record]:
    stem = Path(source.name).stem
    # In an old unit file the sentence is inside its annotation; everywhere else it is the other way round.
    is_inverted = source.path.is_file() and next(opening_elements(source), None) == _OLD_UNIT
    for element in elements(source, "annotationSet" if is_inverted else "sentence"):
        if (sentence := next(below(element, "sentence"), None) if is_inverted else element) is None:
            source.left_out["annotations with no sentence"] += 1
            continue
        root, document = element.getroottree().getroot(), next(element.iterancestors("{*}document"), None)
        doc = stem if document is None else document.get("description", stem)
        source.left_out["tags in parts-of-speech"] += sum(1 for _ in below(sentence, "pos"))
        record = read_sentence(sentence, element.iter("{*}annotationSet"), root, doc, source.left_out)
        if "frame" in root.attrib:
            record = replace(record, id=f"{stem}:{element.get('ID')}", doc=None)
        yield source.checked(record, element.sourceline)  # type: ignore[arg-type]
