"""The featlets paper's three tables for one corpus: result, transfer, and set size by stage.

Usage: python benchmarks/featlets.py framenet|propbank FOLDER   (with {train,dev,test}.parsed.jsonl)
"""

import json
import sys
import tempfile
from pathlib import Path

from commands import CONFIGS, print_heading, print_row, timed

CORPORA = ("framenet", "propbank")
SIZES = (320, 640, 1280)


def first_features(corpus: str, size: int, work: Path) -> Path:
    """The best come first, so a smaller set is a prefix."""
    lines, room = [], 0
    for line in (CONFIGS / f"{corpus}.featlets").read_text(encoding="utf-8").splitlines(keepends=True):
        room = room - 1 if line.startswith("[") else size
        lines += [line] * (room >= 0)
    path = work / f"{corpus}-{size}.featlets"
    path.write_text("".join(lines), encoding="utf-8")
    return path


def main(corpus: str, folder: Path, work: Path) -> None:
    train, dev, test = (folder / f"{part}.parsed.jsonl" for part in ("train", "dev", "test"))
    costs, recognised = {}, {}

    def fit(name: str, *options: object) -> str:
        costs[name] = timed(
            ["train-srl", train, "--dev", dev, "--learner", "perceptron", "-o", work / name, *options]
        )
        recognised[name] = timed(
            ["argrec", test, "-j", 1, "--model", work / name], output=work / f"{name}.jsonl"
        )
        return name

    def fit_featlets(source: str, size: int) -> str:
        return fit(f"{source}-{size}", "--builtins", "none", "--features", first_features(source, size, work))

    def score(argrec: str, arglab: str) -> tuple[dict, float]:
        """The scores, and the sentences a second of the two stages together."""
        labelled = timed(
            ["arglab", work / f"{argrec}.jsonl", "-j", 1, "--model", work / arglab], output=work / "out"
        )
        timed(["eval", test, work / "out", "--json"], output=work / "scores.json")
        scores = json.loads((work / "scores.json").read_text())["scores"]
        return scores, scores["arguments_exact"]["sentences"] / (
            recognised[argrec].seconds + labelled.seconds
        )

    own = [fit_featlets(corpus, size) for size in SIZES]
    (other,) = set(CORPORA) - {corpus}
    rows = {
        "Built-ins": fit("builtins"),
        "Featlets": own[-1],
        f"Featlets from {other}": fit_featlets(other, SIZES[-1]),
    }
    print_heading(corpus, "P", "R", "F1 weighted", "F1 exact", "Seconds to train", "Peak MB", "Sentences/s")
    for title, name in rows.items():
        scores, rate = score(name, name)
        figures = [
            *map(scores["arguments_weighted"].get, ("precision", "recall", "f1")),
            scores["arguments_exact"]["f1"],
        ]
        print_row(
            title, *(f"{figure:.1f}" for figure in figures), *(f"{x:.0f}" for x in (*costs[name], rate))
        )

    print_heading("Labelling features, down; recognition features, across", *map(str, SIZES))
    for size, arglab in zip(SIZES, own):
        print_row(size, *(f"{score(argrec, arglab)[0]['arguments_weighted']['f1']:.1f}" for argrec in own))


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in CORPORA:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(sys.argv[2]).resolve(), Path(scratch))
