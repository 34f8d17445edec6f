"""PropBank I as NLTK ships it: pointers in prop.txt into the trees of the Penn Treebank."""

import re
import shutil
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace as with_fields
from pathlib import Path

from msgspec.structs import replace

from srlkit.errors import InputError
from srlkit.formats import ptb
from srlkit.formats.fetch import find_corpus
from srlkit.formats.source import Source
from srlkit.records import Frame, Record, Span, argument_at, target_from_words
from srlkit.syntax.candidates import path_to_word
from srlkit.syntax.tree import Node

POINTERS = "prop.txt"

Line = tuple[int, list[str]]

_LINE = re.compile(r"\S+ \d+ \d+ \S+ \S+ \S+( \d+:\d+([*,;]\d+:\d+)*-\S+)*")


def read(place: Path, left_out: Counter[str]) -> Iterator[Record]:
    """The trees come from a `treebank` beside `place`, or else a fetched one. NLTK has only a sample."""
    beside = (place.with_name(name) for name in ("treebank", "treebank.zip"))
    if (
        treebank := next((path for path in beside if path.exists()), None) or find_corpus("treebank")
    ) is None:
        raise InputError(place, None, "PropBank holds no text of its own. Run `srlkit data fetch treebank`.")
    with ExitStack() as stack:
        source = Source(_unpacked(place, stack) / POINTERS, left_out)
        files = {file.name.lower(): file for file in _unpacked(treebank, stack).rglob("*.[mM][rR][gG]")}
        by_file: dict[str, dict[int, list[Line]]] = {}
        for number, line in source.lines():
            if not (cells := line.split()):
                continue
            if not _LINE.fullmatch(" ".join(cells)):
                raise source.error(
                    number, "expected a file, two numbers, a roleset and pointers. Correct it."
                )
            if (name := Path(cells[0]).name.lower()) in files:
                by_file.setdefault(name, {}).setdefault(int(cells[1]), []).append((number, cells))
            else:
                left_out["predicates whose trees are not in the treebank"] += 1
        for name, by_tree in by_file.items():
            for count, tree in enumerate(ptb.read_trees(with_fields(source, path=files[name]))):
                if record := ptb.record_from_tree(tree, left_out):
                    frames = (_frame(source, record, tree, *line) for line in by_tree.get(count, ()))
                    yield replace(
                        record, id=f"{name}:{count + 1}", doc=name, frames=tuple(filter(None, frames))
                    )


def _unpacked(place: Path, stack: ExitStack) -> Path:
    if not zipfile.is_zipfile(place):
        return place
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    shutil.unpack_archive(place, folder, "zip")
    return folder / place.stem


def _frame(source: Source, record: Record, tree: Node, number: int, cells: Sequence[str]) -> Frame | None:
    tokens, before = record.tokens or (), ptb.words_before(tree)

    def span_at(pointer: str) -> Span:
        leaf, height = map(int, pointer.split(":"))
        if leaf >= tree.end or height >= len(path := path_to_word(tree, leaf)):
            raise source.error(
                number, f"{pointer} points outside its tree. Use the treebank that it was made for."
            )
        return before[path[-1 - height].start], before[path[-1 - height].end]

    words, arguments = set(), []
    for cell in cells[6:]:
        pointers, _, label = cell.partition("-")
        links = [_joined([span_at(p) for p in re.split("[,;]", link)]) for link in pointers.split("*")]
        links = [link for link in links if link]
        if label == "rel":
            words = {word for link in links for span in link for word in range(*span)}
            continue
        source.left_out["roles that only a trace fills"] += not links
        # A numbered role may name its preposition, as in ARG2-to.
        role = label if label.startswith("ARGM") else label.partition("-")[0]
        source.left_out["prepositions in role names"] += role != label
        for place, link in enumerate(sorted(links)):
            name = f"R-{role}" if place else role
            arguments += [argument_at(record.text, tokens[a].start, tokens[b - 1].end, name) for a, b in link]
    if not words:
        source.left_out["predicates with no word"] += 1
        return None
    ordered = tuple(sorted(arguments, key=lambda argument: argument.start))
    return Frame(
        target=target_from_words(record.text, tokens, tuple(sorted(words))), frame=cells[4], arguments=ordered
    )


def _joined(spans: Sequence[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        joined[-1:] = (
            [(joined[-1][0], max(end, joined[-1][1]))]
            if joined and start <= joined[-1][1]
            else [*joined[-1:], (start, end)]
        )
    return joined
