"""The words around a sentence in its document, for classifiers whose windows cross sentences."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple, TypeVar

from srlkit.records import Record, fingerprint
from srlkit.text.tokens import tokenize

Item = TypeVar("Item")


class Context(NamedTuple):
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


NO_CONTEXT = Context()


def with_context(
    items: Iterable[Item], record_of: Callable[[Item], Record], width: int
) -> Iterator[tuple[Item, Context]]:
    """Each item with up to `width` words on either side, from adjacent records of the same `doc`."""
    for doc, document in groupby(items, key=lambda item: record_of(item).doc):
        if doc is None or not width:
            yield from ((item, NO_CONTEXT) for item in document)
        else:
            yield from _slide(((item, _words(record_of(item))) for item in document), width)


class LargerCorpus:
    """Whole documents, as the source of context for sentences that were sampled from them."""

    def __init__(self, sentences: Iterable[Record], width: int) -> None:
        self._contexts: dict[tuple[object, str], Context] = {}
        for record, context in with_context(sentences, lambda record: record, width):
            for doc in (record.doc, None):
                self._contexts.setdefault((doc, fingerprint(record.text)), context)

    def around(self, record: Record) -> Context:
        """The context of the same text, in the same document if the corpus has that."""
        text = fingerprint(record.text)
        return self._contexts.get((record.doc, text)) or self._contexts.get((None, text), NO_CONTEXT)


def _words(record: Record) -> list[str]:
    # From the text alone, so that a context is the same before and after preprocessing.
    return [token.text.lower() for token in tokenize(record.text)]


def _slide(document: Iterable[tuple[Item, list[str]]], width: int) -> Iterator[tuple[Item, Context]]:
    before: deque[str] = deque(maxlen=width)
    waiting: deque[tuple[Item, list[str]]] = deque()
    for arrival in chain(document, [None]):
        if arrival:
            waiting.append(arrival)
        while waiting:
            after = tuple(islice((word for _, words in islice(waiting, 1, None) for word in words), width))
            if arrival and len(after) < width:
                break
            item, words = waiting.popleft()
            yield item, Context(tuple(before), after)
            before.extend(words)
