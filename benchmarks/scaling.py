"""Time and memory of `parse` as the input grows tenfold, as many documents and as one unbroken file.

Usage: python benchmarks/scaling.py FILE [SENTENCES]   (any input of parse, repeated; 200,000 sentences)
"""

import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from commands import print_heading, print_row, timed


def write_inputs(texts: list[str], count: int, work: Path) -> dict[str, Path]:
    many, one, sentences = work / "many.jsonl", work / "one.txt", cycle(texts)
    with many.open("w", encoding="utf-8") as documents, one.open("w", encoding="utf-8") as prose:
        for _ in range(count // 5):
            text = " ".join(islice(sentences, 5))
            documents.write(json.dumps({"text": text}) + "\n")
            prose.write(text + "\n")
    return {"Documents of five sentences": many, "One file with no blank line": one}


def main(source: Path, most: int, work: Path) -> None:
    output = work / "out.jsonl"
    timed(["preprocess", source], output=output)
    with output.open(encoding="utf-8") as lines:
        # A heading would run into the next sentence, and change the count.
        texts = [text for text in (json.loads(line)["text"] for line in lines) if text.endswith(".")]
    print_heading("Input", "Sentences", "Seconds", "Sentences/s", "Peak MB", "Minutes for a million")
    for count in (most // 10, most):
        for name, path in write_inputs(texts, count, work).items():
            seconds, megabytes = timed(["parse", path, "-o", output, "--resume"])
            with output.open("rb") as lines:
                done = sum(1 for _ in lines)
            figures = seconds, done / seconds, megabytes, 1e6 * seconds / done / 60
            print_row(name, f"{done:,}", *(f"{figure:.0f}" for figure in figures))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 200_000, Path(folder))
