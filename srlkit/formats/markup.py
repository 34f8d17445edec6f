"""XML, read and written a sentence at a time. External entities and DTDs are never loaded."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from typing import IO

from lxml import etree

from srlkit.formats.files import GZIP_FAULTS, open_bytes
from srlkit.formats.source import Source

Element = etree._Element

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def elements(source: Source, *names: str) -> Iterator[Element]:
    """Each whole element with one of the names. What came before it is freed, apart from its ancestors."""
    for element in _events(source, "end", [f"{{*}}{name}" for name in names]):
        yield element
        element.clear(keep_tail=True)  # type: ignore[call-arg]
        for node in (element, *element.iterancestors()):
            while (parent := node.getparent()) is not None and node.getprevious() is not None:
                del parent[0]


def opening_elements(source: Source) -> Iterator[str]:
    return map(local_name, _events(source, "start", None))


def local_name(element: Element) -> str:
    return etree.QName(element).localname


def below(element: Element, name: str) -> Iterator[Element]:
    return element.iterdescendants(f"{{*}}{name}")


def writable(text: str, left_out: Counter[str]) -> str:
    """The same length of text, without the control characters that XML forbids."""
    text, count = _UNWRITABLE.subn("\ufffd", text)
    left_out["control characters"] += count
    return text


def write_document(stream: IO[bytes], opening: str, sentences: Iterator[Element], closing: str) -> None:
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{opening}\n'.encode())
    for sentence in sentences:
        stream.write(etree.tostring(sentence, encoding="utf-8", pretty_print=True))
    stream.write(f"{closing}\n".encode())


def _events(source: Source, event: str, tags: list[str] | None) -> Iterator[Element]:
    # XML names its own encoding, so the option counts only when it was changed.
    encoding = None if codecs.lookup(source.encoding).name.startswith("utf-8") else source.encoding
    with open_bytes(source.path) as stream:
        try:
            events = etree.iterparse(
                stream,
                (event,),
                tag=tags,
                encoding=encoding,
                resolve_entities="internal",
                no_network=True,
            )
            yield from (element for _, element in events)
        except etree.XMLSyntaxError as error:
            cause = re.sub(r"\s+", " ", error.msg)
            remedy = (
                "Name the file's encoding with --encoding" if re.search("encod|UTF", cause) else "Correct it"
            )
            remedy = "Write the text out; external entities are not read" if "Entity" in cause else remedy
            raise source.error(error.lineno or 1, f"malformed XML ({cause}). {remedy}.") from None
        except LookupError:
            raise source.error(None, f"XML cannot be read as {encoding}. Try another name for it.") from None
        except GZIP_FAULTS as error:
            raise source.error(None, f"damaged gzip data ({error}). Compress it again.") from None
