"""A command's whole run: read, share out, and write in order."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from srlkit.batch.identity import describe_run, rereadable, rewind
from srlkit.batch.journal import Outcome, open_journal
from srlkit.batch.shards import shard_of
from srlkit.batch.tasks import Done, Job, run_remotely, run_task
from srlkit.batch.workers import Workers
from srlkit.errors import SrlkitError
from srlkit.formats.files import STANDARD_STREAM, is_live, open_output
from srlkit.formats.inputs import Located, sentences_in
from srlkit.pipeline import Pipeline
from srlkit.protocols import SENTENCES_TOGETHER
from srlkit.running import in_groups

SHORT_INPUT = 500
"""Sentences. Fewer are done sooner than workers can load their models."""

_TASK_SENTENCES = 50
_TASK_CHARACTERS = 50_000


@dataclass
class Summary:
    total: int = 0
    failed: int = 0
    first_failure: str = ""

    def add(self, count: int, failures: Iterable[Outcome]) -> None:
        self.total += count
        for failure in failures:
            self.failed += 1
            self.first_failure = self.first_failure or f"{failure.id}: {failure.error}"

    def recall(self, outcome: Outcome) -> None:
        self.add(1, [] if outcome.error is None else [outcome])


def run_batch(
    pipeline: Pipeline,
    files: Sequence[Path],
    output: Path,
    workers: Workers,
    shard: tuple[int, int] | None,
    resume: bool,
    report: Callable[[str], None],
) -> Summary:
    summary = Summary()
    with ExitStack() as stack:
        if shard or resume:
            stack.enter_context(rereadable(files))
        if resume:
            stream = stack.enter_context(
                open_journal(output, describe_run(pipeline, files, shard), summary.recall)
            )
            rewind(files)
            if summary.total:
                report(f"resuming {output} after {summary.total:,} sentences")
        else:
            stream = stack.enter_context(open_output(output))
        documents = (
            shard_of(lambda: pipeline.documents(rewind(files)), *shard)
            if shard
            else pipeline.documents(files)
        )
        sentences = islice(pipeline.in_context(sentences_in(documents)), summary.total, None)
        advance = _progress_bar(stack, output, summary.total)
        alone = 1 if any(map(is_live, files)) else SENTENCES_TOGETHER
        tasks = in_groups(sentences, alone if workers.is_serial else _TASK_SENTENCES, _TASK_CHARACTERS)
        for lines, failures, fault in _results(pipeline, tasks, workers):
            stream.write(b"".join(lines))
            if fault:
                raise fault
            summary.add(len(lines), failures)
            advance(len(lines))
    if shard and not summary.total:
        report("this shard is empty: a document is never divided, and a prose file is one document")
    return summary


def _results(pipeline: Pipeline, tasks: Iterator[list[Located]], workers: Workers) -> Iterator[Done]:
    """An error in the input is raised only after all that came before it, however many workers there are."""
    if workers.is_serial:
        yield from (run_task(pipeline, task) for task in tasks)
        return
    faults: list[Exception] = []
    tasks = _until_fault(tasks, faults)
    first = list(islice(tasks, SHORT_INPUT // _TASK_SENTENCES + 1))
    if len(first) * _TASK_SENTENCES <= SHORT_INPUT and not workers.is_remote:
        yield from (run_task(pipeline, task) for task in first)
    else:
        job = Job.of(pipeline)
        yield from workers.map(run_remotely, ((job, task) for task in chain(first, tasks)))
    if faults:
        raise faults[0]


def _until_fault(tasks: Iterable[list[Located]], faults: list[Exception]) -> Iterator[list[Located]]:
    try:
        yield from tasks
    except (SrlkitError, OSError) as error:
        faults.append(error)


def _progress_bar(stack: ExitStack, output: Path, done: int) -> Callable[[int], object]:
    if not sys.stderr.isatty() or (output == STANDARD_STREAM and sys.stdout.isatty()):
        return lambda _: None
    from tqdm import tqdm

    return stack.enter_context(tqdm(initial=done, unit=" sentences", delay=2)).update
