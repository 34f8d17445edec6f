"""Sentences a second and peak memory for each command, beside the bare encoder in the same run.

Usage: python benchmarks/speed.py FILE   (prose, or JSONL; a few thousand sentences, on a quiet machine)
"""

import multiprocessing
import statistics
import sys
import tempfile
import time
from pathlib import Path

from commands import CONFIGS, print_heading, print_row, timed


def bare_encoder(source: Path, text: Path) -> tuple[int, float, float]:
    """Write the sentences as prose; give their count and length, and the encoder's rate on ready pieces."""
    from srlkit.formats.inputs import read_sentences
    from srlkit.models.folder import BUNDLED
    from srlkit.models.neural.graphs import Graphs
    from srlkit.models.store import bundled_model

    model, graphs = bundled_model(), Graphs(BUNDLED)
    prose = "".join(f"{found.record.text}\n\n" for found in read_sentences([source]))
    text.write_text(prose, encoding="utf-8")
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
    return len(inputs), statistics.mean(map(len, sentences)), len(inputs) / (time.perf_counter() - began)


def main(source: Path, work: Path) -> None:
    text, five, one, model = work / "text.txt", work / "five.txt", work / "one.txt", work / "model"
    # In another process, since a child's peak memory starts from its parent's.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        count, length, bare = pool.apply(bare_encoder, (source, text))
    five.write_bytes(text.read_bytes() * 5)
    one.write_text("The Lenape sold Manhattan to the Dutch in 1626.\n")

    print(f"{count:,} sentences of {length:.1f} tokens on average")
    print_heading("Command", "Sentences/s", "Of the bare encoder", "Peak MB")
    print_row("Bare encoder", f"{bare:.0f}", "100%", "")

    def measure(name: str, *commands: list[object], times: int = 1) -> Path:
        output = work / f"{len(list(work.iterdir()))}.jsonl"
        cost = timed(*commands, output=output)
        rate = times * count / cost.seconds
        print_row(name, f"{rate:.0f}", f"{rate / bare:.0%}", f"{cost.megabytes:.0f}")
        return output

    parsed = measure("`parse`", ["parse", text])
    measure("`parse`, five times the text", ["parse", five], times=5)
    layers = [text]
    for stage in ("preprocess", "wsd", "argrec", "arglab"):
        layers.append(measure(f"`{stage}`", [stage, layers[-1]]))
    measure("The four stages in a pipe", ["preprocess", text], ["wsd"], ["argrec"], ["arglab"])
    measure("`eval` of a file", ["eval", parsed, parsed])
    measure("`split`", ["split", parsed, "--chunks", 100, "-o", work / "parts"])
    for command in ("train-wsd", "train-srl"):
        measure(f"`{command}`", [command, parsed, "-o", model])
    classic = [[stage, "--model", model] for stage in ("wsd", "argrec", "arglab")]
    measure("The last three stages in a pipe, feature-based", [*classic[0], layers[1]], *classic[1:])
    measure("`explain`", ["explain", parsed, "--model", model])
    measure("`features`, ten detectors", ["features", CONFIGS / "example.fdl", parsed])

    print_heading("From a cold start", "Seconds, median of 5")
    for name, command in (("`--help`", ["--help"]), ("`parse`, one sentence", ["parse", one])):
        print_row(name, f"{statistics.median(timed(command).seconds for _ in range(5)):.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
