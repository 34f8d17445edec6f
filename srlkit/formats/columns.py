"""What the CoNLL formats share: a token to a line, and a blank line after each sentence."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from srlkit.formats.files import read_lines


def read_blocks(path: Path) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines of each sentence."""
    for blank, lines in groupby(read_lines(path), key=lambda numbered: numbered[1].isspace()):
        if not blank:
            yield [(number, line.strip()) for number, line in lines]
