"""Fine-tuning the bundled model on 200 sentences: what it learns, and what it forgets.

The new frames are PropBank rolesets for words that FrameNet lacks.

Usage: python benchmarks/fine_tuning.py PROPBANK FRAMENET_DEV   (a folder with {train,dev,test}.parsed.jsonl)
"""

import json
import sys
import tempfile
from pathlib import Path

from commands import print_heading, print_row, timed

NEW_FRAMES = ("email.01", "ensure.01", "review.01")
SENTENCES = 200
METRICS = ("targets", "frames", "arguments_weighted", "end_to_end_roles")


def annotated(*paths: Path) -> list[str]:
    """Text and the new frames alone, as a spreadsheet would bring them."""
    lines = []
    for record in (json.loads(line) for path in paths for line in path.read_bytes().splitlines()):
        if frames := [frame for frame in record.get("frames", ()) if frame["frame"] in NEW_FRAMES]:
            lines.append(
                json.dumps({"id": record["id"], "text": record["text"], "frames": frames, "partial": True})
            )
    return lines


def figures(gold: Path, model: object, work: Path) -> list[str]:
    timed(["eval", gold, "--model", model, "--json"], output=work / "scores.json")
    scores = json.loads((work / "scores.json").read_text())["scores"]
    return [f"{scores[name]['f1']:.1f}" if name in scores else "" for name in METRICS]


def main(propbank: Path, dev: Path, work: Path) -> None:
    train, held_out, model = work / "train.jsonl", work / "held-out.jsonl", work / "model"
    unseen = annotated(propbank / "dev.parsed.jsonl", propbank / "test.parsed.jsonl")
    held_out.write_text("\n".join(unseen))
    texts = {json.loads(line)["text"] for line in unseen}
    seen = [
        line for line in annotated(propbank / "train.parsed.jsonl") if json.loads(line)["text"] not in texts
    ]
    train.write_text("\n".join(seen[:SENTENCES]))
    cost = timed(["train-neural", train, "--from", "bundled", "-o", model])
    print(f"{len(seen[:SENTENCES])} sentences took {cost.seconds:.0f} s and {cost.megabytes:.0f} MB")
    print_heading("", "Targets", "Frames", "Arguments, weighted", "End-to-end roles")
    print_row(f"The new frames in {len(unseen)} other sentences", *figures(held_out, model, work))
    print_row("FrameNet dev, before", *figures(dev, "bundled", work))
    print_row("FrameNet dev, after", *figures(dev, model, work))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(folder))
