"""A share of the input for one job of an array."""

from collections.abc import Callable, Iterable, Iterator

from srlkit.formats.inputs import Document


def shard_of(read: Callable[[], Iterable[Document]], number: int, count: int) -> Iterator[Document]:
    """The shards are consecutive runs of whole documents, of about equal size.

    So their outputs, joined in order, are the output of one run. The price is a first pass for the sizes.
    """
    total = sum(document.size + 1 for document in read())
    passed, shard, previous = 0, 0, None
    for document in read():
        if document.name is None or document.name != previous:
            shard = 1 + (passed + document.size // 2) * count // total
        if shard > number:
            return
        if shard == number:
            yield document
        passed, previous = passed + document.size + 1, document.name
