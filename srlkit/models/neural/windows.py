"""A sentence as the encoder has read it. One that is too long is read in consecutive windows."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from srlkit.models.neural.graphs import Array, Graphs
from srlkit.models.neural.pieces import PieceSplitter
from srlkit.models.neural.syntax_scores import SyntaxScores
from srlkit.records import Span, Words

_PAUSES = dict.fromkeys(".?!", 4) | dict.fromkeys(";:", 3) | {",": 2} | dict.fromkeys(("and", "but"), 1)


class Window:
    def __init__(self, graphs: Graphs, splitter: PieceSplitter, words: Sequence[str], start: int) -> None:
        self._graphs = graphs
        self.start = start
        self.length = len(words)
        pieces = splitter.split(words)
        (mixes,) = graphs.run("encoder", pieces.ids[None], pieces.shapes[None])
        self._form, meaning = (mixes.take(pieces.first, 2) + mixes.take(pieces.last, 2)) / 2
        self.words: Array = meaning[:, 1:-1]

    @cached_property
    def syntax(self) -> SyntaxScores[Array]:
        return SyntaxScores(*self._graphs.run("syntax", self._form))

    def local(self, words: Words) -> Words:
        """Those of a target's words that are in this window, counted from its start."""
        return tuple(word - self.start for word in words if word - self.start < self.length)


def cut_windows(words: Sequence[str], sizes: Sequence[int], limit: int) -> Iterator[Span]:
    """Runs of words with at most `limit` pieces, each ending at the strongest pause in its second half."""
    before = [0, *accumulate(sizes)]
    start = 0
    while start < len(words):
        end = max(start + 1, bisect_right(before, before[start] + limit) - 1)
        if end < len(words):
            end = max(range(end, (start + end) // 2, -1), key=lambda cut: _PAUSES.get(words[cut - 1], 0))
        yield start, end
        start = end


def by_window(windows: Sequence[Window], targets: Sequence[Words]) -> list[tuple[Window, list[int]]]:
    """The places of the targets that begin in each window."""
    if len(windows) == 1:
        return [(windows[0], list(range(len(targets))))]
    starts = [window.start for window in windows]
    places: dict[int, list[int]] = {}
    for place, words in enumerate(targets):
        places.setdefault(bisect_right(starts, words[0]) - 1, []).append(place)
    return [(windows[number], found) for number, found in places.items()]
