"""The XML edition of the British National Corpus: words with lemmas and C5 tags."""

from collections.abc import Iterator
from pathlib import Path

from srlkit.formats.markup import elements, local_name
from srlkit.formats.source import Source
from srlkit.records import Record, Token

ROOT = "bncDoc"


def read(source: Source) -> Iterator[Record]:
    doc = Path(source.name).stem
    for count, sentence in enumerate(elements(source, "s"), 1):
        text, tokens = "", []
        for element in sentence.iterdescendants("{*}*"):
            if local_name(element) not in ("w", "c"):
                source.left_out[f"<{local_name(element)}> marks"] += 1
                continue
            written = "".join(map(str, element.itertext()))
            if word := written.strip():
                start = len(text) + written.index(word)
                tokens.append(Token(word, start, start + len(word), element.get("hw"), element.get("c5")))
            text += written
        source.left_out["sentences with no word"] += not tokens
        if tokens:
            yield Record(
                id=f"{doc}:{sentence.get('n', count)}", doc=doc, text=text.rstrip(), tokens=tuple(tokens)
            )
