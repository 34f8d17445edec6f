"""Users' text made safe to display, and plain-text tables."""

import re
from collections.abc import Sequence

_OBEYED = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    """The same length of text, with a visible sign for each character that a terminal or page would obey."""
    return _OBEYED.sub(_sign, text)


def align(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Columns of text: the first few flush left, the rest flush right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    pads = [str.ljust if place < left else str.rjust for place in range(len(widths))]
    return "\n".join(
        "  ".join(pad(c, width) for pad, c, width in zip(pads, row, widths)).rstrip() for row in rows
    )


def _sign(match: re.Match[str]) -> str:
    character = match[0]
    if character.isspace():
        return " "
    return chr(0x2400 + ord(character)) if character < " " else "\ufffd"
