"""Plain-text tables."""

from collections.abc import Sequence


def align(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Columns of text: the first few flush left, the rest flush right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    pads = [str.ljust if place < left else str.rjust for place in range(len(widths))]
    return "\n".join(
        "  ".join(pad(c, width) for pad, c, width in zip(pads, row, widths)).rstrip() for row in rows
    )


def printable(text: str) -> str:
    """Users' text without the characters that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
