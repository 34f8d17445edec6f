"""Rewrite FrameNet's pre-split sentences as people write them, and move the annotation along.

The records lose their tokens, so scoring them also tests the tokenizer.
Usage: python benchmarks/natural_text.py GOLD OUTPUT
"""

import re
import sys
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from srlkit.formats.jsonl import read_records, write_records
from srlkit.records import Record, argument_at, target_from_spans

TYPOGRAPHY = {"``": "“", "''": "”", "`": "‘", "--": "—", "-LRB-": "(", "-RRB-": ")"}
LEANS_LEFT = re.compile(r"[.,;:!?%)\]”’—/]+|n’t|’(s|m|d|ll|re|ve)", re.IGNORECASE)
LEANS_RIGHT = re.compile(r"[(\[“‘$#—/]|US\$")


def naturally(record: Record) -> Record:
    text, previous, starts, ends = "", "(", {}, {}
    quotes = cycle("“”")
    for token in record.tokens:
        word = next(quotes) if token.text == '"' else TYPOGRAPHY.get(token.text, token.text.replace("'", "’"))
        text += "" if LEANS_LEFT.fullmatch(word) or LEANS_RIGHT.fullmatch(previous) else " "
        for place in range(len(token.text)):
            starts[token.start + place] = len(text) + min(place, len(word) - 1)
            ends[token.start + place + 1] = starts[token.start + place] + 1
        text, previous = text + word, word
    frames = tuple(
        replace(
            frame,
            target=target_from_spans(text, [(starts[start], ends[end]) for start, end in frame.target.spans]),
            arguments=frame.arguments
            and tuple(argument_at(text, starts[a.start], ends[a.end], a.role) for a in frame.arguments),
        )
        for frame in record.frames
    )
    return replace(record, text=text, tokens=None, frames=frames)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write_records(map(naturally, read_records(Path(sys.argv[1]))), Path(sys.argv[2]))
