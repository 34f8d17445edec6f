"""The yardstick for speed: the bundled model's encoder alone, on one thread, over ready word pieces."""

import multiprocessing
import statistics
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple


class Yardstick(NamedTuple):
    sentences: int
    mean_tokens: float
    seconds: float


def apart(function: Callable[..., Any], *arguments: object) -> Any:
    """In another process, since a child's peak memory starts from its parent's."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def write_prose(source: Path, text: Path, most: int) -> None:
    from srlkit.formats.inputs import read_sentences

    found = islice(read_sentences([source]), most)
    text.write_text("".join(f"{sentence.record.text}\n\n" for sentence in found), encoding="utf-8")


def bare_encoder(text: Path) -> Yardstick:
    from srlkit.formats.inputs import read_sentences
    from srlkit.models.folder import BUNDLED
    from srlkit.models.neural.graphs import Graphs
    from srlkit.models.store import bundled_model

    model, graphs = bundled_model(), Graphs(BUNDLED)
    sentences = [
        [token.text for token in model.tokenize(found.record.text)] for found in read_sentences([text])
    ]
    inputs = [
        (pieces.ids[None, :512], pieces.shapes[None, :512]) for pieces in map(model.splitter.split, sentences)
    ]
    graphs.run("encoder", *inputs[0])
    began = time.perf_counter()
    for pieces in inputs:
        graphs.run("encoder", *pieces)
    return Yardstick(len(inputs), statistics.mean(map(len, sentences)), time.perf_counter() - began)
