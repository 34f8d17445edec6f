"""Every command's cost on a few sentences, and on each of some files beside the bare encoder in the same run.

Usage: python benchmarks/speed.py FILE...   (prose or JSONL, of 1,000 sentences; on a quiet machine)
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path

from commands import CONFIGS, SRLKIT, Cost, print_heading, print_row, timed
from encoder import apart, bare_encoder, write_prose

STAGES = ("parse", "preprocess", "wsd", "argrec", "arglab")
FEW, MANY = 10, 1_000
SENTENCE = "The Lenape sold Manhattan to the Dutch in 1626."


def python_api(text: Path) -> float:
    import srlkit

    parser = srlkit.load()
    parser.parse("Bo sold a kite.")
    began = time.perf_counter()
    sum(1 for _ in parser.stream(text.read_text(encoding="utf-8").split("\n\n")))
    return time.perf_counter() - began


def warm_request() -> float:
    """The median seconds for `serve` to answer one sentence. Each differs, so none is remembered."""
    with subprocess.Popen([*SRLKIT, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        connection = HTTPConnection(server.stderr.readline().split()[2].removeprefix("http://"))
        times = []
        for number in range(100):
            began = time.perf_counter()
            connection.request("POST", "/parse", json.dumps({"text": SENTENCE.replace("1626", str(number))}))
            connection.getresponse().read()
            times.append(time.perf_counter() - began)
        server.terminate()
    return statistics.median(times)


def every_command(text: Path, work: Path) -> dict[str, Cost]:
    """Each reads the text, or what an earlier one made of it."""
    costs, model = {}, work / "model"

    def measure(name: str, *commands: list[object]) -> Path:
        output = work / f"{len(costs)}.jsonl"
        costs[name] = timed(*[[*c, "--jobs", 1] if c[0] in STAGES else c for c in commands], output=output)
        return output

    parsed = measure("`parse`", ["parse", text])
    costs["Python API, warm"] = Cost(apart(python_api, text), 0)
    layers = [text]
    for stage in STAGES[1:]:
        layers.append(measure(f"`{stage}`", [stage, layers[-1]]))
    measure("The four stages in a pipe", ["preprocess", text], ["wsd"], ["argrec"], ["arglab"])
    measure("`eval` of a file", ["eval", parsed, parsed])
    for kind in ("csv", "conllu", "salsatiger"):
        exported = measure(f"`export --format {kind}`", ["export", parsed, "--format", kind])
        kind = kind.replace("csv", "table")
        measure(f"`import --format {kind}`", ["import", exported, "--format", kind])
    measure("`split`", ["split", parsed, "--chunks", FEW, "-o", work / "parts"])
    for command in ("train-wsd", "train-srl"):
        measure(f"`{command}`", [command, parsed, "-o", model])
    classic = [[stage, "--model", model] for stage in ("wsd", "argrec", "arglab")]
    measure("The last three stages in a pipe, feature-based", [*classic[0], layers[1]], *classic[1:])
    measure("`search`", ["search", parsed, "--role", "Time=year"])
    measure("`show`", ["show", parsed])
    measure("`show --format html`", ["show", parsed, "--format", "html"])
    measure("`explain`", ["explain", parsed, "--model", model])
    measure("`features`, ten detectors", ["features", CONFIGS / "example.fdl", parsed])
    small = "--length", 3, "--budget", 4000, "--size", 100, "--jobs", 1
    measure("`select-features`, budget 4,000", ["select-features", parsed, *small, "-o", work / "set"])
    return costs


def measured(source: Path, most: int) -> tuple[float, dict[str, Cost]]:
    """The bare encoder's seconds, and the commands' costs."""
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        apart(write_prose, source, text, most)
        count, length, seconds = apart(bare_encoder, text)
        print(f"{source.parent.name}: {count:,} sentences of {length:.1f} tokens;", end=" ")
        print(f"the bare encoder reads {count / seconds:.0f} a second", flush=True)
        return seconds, every_command(text, Path(folder))


def main(sources: list[Path], work: Path) -> None:
    _, small = measured(sources[0], FEW)
    large = [measured(source, MANY) for source in sources]
    print_heading("Command", f"Seconds for {FEW}", *(source.parent.name for source in sources), "Peak MB")
    for name, cost in small.items():
        shares = (f"{bare / costs[name].seconds:,.0%}" for bare, costs in large)
        peak = max(costs[name].megabytes for _, costs in large)
        print_row(name, f"{cost.seconds:.2f}", *shares, f"{peak:.0f}" if peak else "")

    apart(write_prose, sources[0], work / "many.txt", MANY)
    alone, paired = (timed(["parse", *[work / "many.txt"] * 4, "--jobs", jobs]).seconds for jobs in (1, 2))
    print(f"\nOn four times the first file, one worker takes {alone:.1f} s and two {paired:.1f} s")

    (work / "one.txt").write_text(SENTENCE)
    print_heading("From a cold start", "Seconds, median of 5")
    for name, command in (
        ("`--help`", ["--help"]),
        ("`parse`, one sentence", ["parse", work / "one.txt"]),
        ("`lookup drop`", ["lookup", "drop"]),
    ):
        print_row(name, f"{statistics.median(timed(command).seconds for _ in range(5)):.2f}")
    if find_spec("uvicorn"):
        print(f"\nA warm request to `serve` takes {1000 * warm_request():.1f} ms")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main([Path(name).resolve() for name in sys.argv[1:]], Path(scratch))
