"""Dividing a corpus by document."""

import random
from collections import Counter
from collections.abc import Sequence

from srlkit.records import Record

PARTS = ("train", "dev", "test")


def split_by_document(
    records: Sequence[Record], ratios: Sequence[float], seed: int
) -> dict[str, list[Record]]:
    """Train, dev and test, whose sentence counts come near the ratios while documents stay whole.

    A record without `doc` is a document by itself.
    """
    documents = [(index,) if record.doc is None else record.doc for index, record in enumerate(records)]
    sizes = list(Counter(documents).items())
    random.Random(seed).shuffle(sizes)
    wanted = {part: ratio for part, ratio in zip(PARTS, ratios) if ratio > 0}
    filled: Counter[str] = Counter()
    part_of = {}
    for document, size in sizes:
        # Counting half the document keeps a long one from swamping a small part.
        _, part = min(((filled[part] + size / 2) / ratio, part) for part, ratio in wanted.items())
        part_of[document] = part
        filled[part] += size
    parts: dict[str, list[Record]] = {part: [] for part in wanted}
    for record, document in zip(records, documents):
        parts[part_of[document]].append(record)
    return parts


def split_into_chunks(records: Sequence[Record], size: int) -> dict[str, list[Record]]:
    starts = range(0, len(records), size)
    width = max(3, len(str(len(starts))))
    return {
        f"part-{number:0{width}}": list(records[start : start + size])
        for number, start in enumerate(starts, 1)
    }
