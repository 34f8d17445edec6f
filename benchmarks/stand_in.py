"""`parse` beside the bare encoder and a cost stand-in for parsers that generate their answers with T5.

The stand-in is not frame-semantic-transformer, and its answers mean nothing. It is stock T5 doing as much
work: a prompt for the targets and two for each frame, with five beams, in batches of eight, and every output
forced to the length of the gold answer. Each system has one thread.

Usage: python benchmarks/stand_in.py GOLD   (FrameNet records; needs the train extra, and downloads T5)
"""

import random
import sys
import tempfile
import time
from pathlib import Path

from commands import print_heading, print_row, timed
from encoder import apart, bare_encoder

from srlkit.formats.jsonl import read_records
from srlkit.lexicon import Lexicon, lexicon_beside, load_lexicon
from srlkit.matching import UnitMatcher
from srlkit.records import Record

MODELS = ("google-t5/t5-small", "google/flan-t5-base")
SAMPLE = 12
BEAMS = 5
BATCH = 8

Exchange = tuple[str, str]


def exchanges(record: Record, lexicon: Lexicon, matcher: UnitMatcher) -> list[list[Exchange]]:
    """The prompts and answers of each of the three tasks."""
    frames, roles = [], []
    for frame in record.frames:
        start = frame.target.spans[0][0]
        marked = f"{record.text[:start]}* {record.text[start:]}"
        options = " ".join(unit.frame for unit in matcher.named(frame.lu))
        frames.append((f"frame {options} : {marked}", frame.frame))
        answer = " | ".join(f"{argument.role} = {argument.text}" for argument in frame.arguments or ())
        roles.append((f"roles {frame.frame} | {' '.join(lexicon.roles(frame.frame))} : {marked}", answer))
    return [[(f"targets: {record.text}", record.text + " *" * len(frames))], frames, roles]


def generating_seconds(name: str, tasks: list[list[Exchange]]) -> float:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)
    began = time.perf_counter()
    for task in tasks:
        for start in range(0, len(task), BATCH):
            prompts, answers = map(list, zip(*task[start : start + BATCH]))
            length = max(map(len, tokenizer(answers).input_ids))
            inputs = tokenizer(prompts, padding=True, return_tensors="pt")
            model.generate(**inputs, num_beams=BEAMS, min_new_tokens=length, max_new_tokens=length)
    return time.perf_counter() - began


def main(gold: Path, work: Path) -> None:
    records, text = [record for record in read_records(gold) if record.frames], work / "text.txt"
    text.write_text("".join(f"{record.text}\n\n" for record in records), encoding="utf-8")
    lexicon = load_lexicon(lexicon_beside(gold))
    matcher, sample = UnitMatcher(lexicon), random.Random(0).sample(records, SAMPLE)
    tasks = [task for record in sample for task in exchanges(record, lexicon, matcher)]

    costs = {"Bare encoder": (len(records), apart(bare_encoder, text).seconds)}
    costs["`parse`"] = len(records), timed(["parse", text, "--jobs", 1]).seconds
    costs |= {f"Stand-in, `{name}`": (SAMPLE, apart(generating_seconds, name, tasks)) for name in MODELS}
    print_heading("System", "Sentences", "Sentences/s", "Time, as a multiple of `parse`")
    for title, (count, seconds) in costs.items():
        multiple = seconds / count / (costs["`parse`"][1] / len(records))
        print_row(title, f"{count:,}", f"{count / seconds:.3g}", f"{multiple:,.{int(multiple < 10)}f}")
    for title, group in (("all", records), ("the sample", sample)):
        words, frames = sum(len(r.tokens) for r in group), sum(len(r.frames) for r in group)
        print(
            f"In {title}, a sentence has {words / len(group):.1f} tokens and {frames / len(group):.1f} frames"
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
