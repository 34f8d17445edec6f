"""Sentences a second and peak memory for each command, beside the bare encoder in the same run.

Usage: python benchmarks/speed.py FILE   (prose, or JSONL; a few thousand sentences, on a quiet machine)
"""

import json
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path

from commands import CONFIGS, SRLKIT, print_heading, print_row, timed

STAGES = ("parse", "preprocess", "wsd", "argrec", "arglab")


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


def python_api(text: Path) -> float:
    import srlkit

    parser = srlkit.load()
    parser.parse("Bo sold a kite.")
    began = time.perf_counter()
    count = sum(1 for _ in parser.stream(text.read_text(encoding="utf-8").split("\n\n")))
    return count / (time.perf_counter() - began)


def warm_request(sentence: str) -> float:
    """The median seconds for `serve` to answer one sentence. Each differs, so none is remembered."""
    with subprocess.Popen([*SRLKIT, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        connection = HTTPConnection(server.stderr.readline().split()[2].removeprefix("http://"))
        times = []
        for number in range(100):
            began = time.perf_counter()
            connection.request("POST", "/parse", json.dumps({"text": sentence.replace("1626", str(number))}))
            connection.getresponse().read()
            times.append(time.perf_counter() - began)
        server.terminate()
    return statistics.median(times)


def main(source: Path, work: Path) -> None:
    text, five, one, model = work / "text.txt", work / "five.txt", work / "one.txt", work / "model"
    # In another process, since a child's peak memory starts from its parent's.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        count, length, bare = pool.apply(bare_encoder, (source, text))
        api = pool.apply(python_api, (text,))
    five.write_bytes(text.read_bytes() * 5)
    one.write_text("The Lenape sold Manhattan to the Dutch in 1626.\n")

    print(f"{count:,} sentences of {length:.1f} tokens on average")
    print_heading("Command", "Sentences/s", "Of the bare encoder", "Peak MB")
    print_row("Bare encoder", f"{bare:.0f}", "100%", "")

    def measure(name: str, *commands: list[object], times: int = 1, jobs: int = 1) -> Path:
        output = work / f"{len(list(work.iterdir()))}.jsonl"
        cost = timed(*[[*c, "--jobs", jobs] if c[0] in STAGES else c for c in commands], output=output)
        rate = times * count / cost.seconds
        print_row(name, f"{rate:.0f}", f"{rate / bare:.0%}", f"{cost.megabytes:.0f}")
        return output

    print_row("Python API, warm", f"{api:.0f}", f"{api / bare:.0%}", "")
    parsed = measure("`parse`", ["parse", text])
    measure("`parse`, five times the text", ["parse", five], times=5)
    measure("`parse --jobs 2`, five times the text", ["parse", five], times=5, jobs=2)
    layers = [text]
    for stage in STAGES[1:]:
        layers.append(measure(f"`{stage}`", [stage, layers[-1]]))
    measure("The four stages in a pipe", ["preprocess", text], ["wsd"], ["argrec"], ["arglab"])
    measure("`eval` of a file", ["eval", parsed, parsed])
    for kind in ("csv", "conllu", "salsatiger"):
        exported = measure(f"`export --format {kind}`", ["export", parsed, "--format", kind])
        kind = kind.replace("csv", "table")
        measure(f"`import --format {kind}`", ["import", exported, "--format", kind])
    measure("`split`", ["split", parsed, "--chunks", 100, "-o", work / "parts"])
    for command in ("train-wsd", "train-srl"):
        measure(f"`{command}`", [command, parsed, "-o", model])
    classic = [[stage, "--model", model] for stage in ("wsd", "argrec", "arglab")]
    measure("The last three stages in a pipe, feature-based", [*classic[0], layers[1]], *classic[1:])
    measure("`search`, fifty times the records", ["search", *[parsed] * 50, "--role", "Time=year"], times=50)
    measure("`show`", ["show", parsed])
    measure("`show --format html`", ["show", parsed, "--format", "html"])
    measure("`explain`", ["explain", parsed, "--model", model])
    measure("`features`, ten detectors", ["features", CONFIGS / "example.fdl", parsed])

    print_heading("From a cold start", "Seconds, median of 5")
    for name, command in (
        ("`--help`", ["--help"]),
        ("`parse`, one sentence", ["parse", one]),
        ("`lookup drop`", ["lookup", "drop"]),
    ):
        print_row(name, f"{statistics.median(timed(command).seconds for _ in range(5)):.2f}")
    if find_spec("uvicorn"):
        print(f"\nA warm request to `serve` takes {1000 * warm_request(one.read_text()):.1f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
