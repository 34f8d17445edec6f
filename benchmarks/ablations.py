"""What each setting does on dev: the bundled model's candidates, and the options of train-srl.

Usage: python benchmarks/ablations.py TRAIN DEV   (TRAIN preprocessed; on a quiet machine for the times)
"""

import json
import sys
import tempfile
from pathlib import Path

from commands import CONFIGS, print_heading, print_row, timed

SETTINGS = [
    "",
    "--granularity shared",
    "--granularity pos",
    "--granularity lemma",
    "--learner perceptron",
    "--learner knn",
    "--candidates nodes",
    "--correction",
    "--relative-clauses",
    "--frames predicted",
    "--builtins guide",
    "--features example.fdl",
]
HEADINGS = ("Recall ceiling", "Recognition", "Labelling", "Arguments, weighted")


def figures(dev: Path, work: Path, *options: object) -> list[str]:
    timed(["eval", dev, "--json", *options], output=work / "scores.json")
    scores = json.loads((work / "scores.json").read_text())["scores"]
    f1s = [scores[name]["f1"] for name in ("arguments_unlabelled", "labelling", "arguments_weighted")]
    return [f"{figure:.1f}" for figure in (scores["candidates"]["recall"], *f1s)]


def main(train: Path, dev: Path, work: Path) -> None:
    print_heading("Bundled model", *HEADINGS)
    for kind in ("xue-palmer", "nodes", "spans"):
        print_row(f"`--candidates {kind}`", *figures(dev, work, "--candidates", kind))

    print_heading("`train-srl`", *HEADINGS, "Seconds to train", "Peak MB")
    for setting in SETTINGS:
        options = [CONFIGS / word if word.endswith(".fdl") else word for word in setting.split()]
        options += ["--dev", dev] if "perceptron" in setting else []
        cost = timed(["train-srl", train, "-o", work / "model", *options])
        name = f"`{setting}`" if setting else "Defaults"
        print_row(
            name,
            *figures(dev, work, "--model", work / "model"),
            f"{cost.seconds:.0f}",
            f"{cost.megabytes:.0f}",
        )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(folder))
