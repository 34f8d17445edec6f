"""The unit of work: some sentences through the stages. It is the same here, in a worker and on a cluster."""

import dataclasses
import threading
from collections.abc import Sequence
from typing import NamedTuple

from srlkit.batch.identity import models_digest
from srlkit.batch.journal import Outcome
from srlkit.errors import SrlkitError
from srlkit.formats.inputs import Located
from srlkit.formats.jsonl import encode_record
from srlkit.pipeline import Pipeline
from srlkit.settings import Settings

_own = threading.local()


class Job(NamedTuple):
    """All that a worker needs to build the same pipeline."""

    settings: Settings
    names: Sequence[str]
    models: str

    @classmethod
    def of(cls, pipeline: Pipeline) -> "Job":
        settings = pipeline.settings
        anywhere = dataclasses.replace(
            settings,
            model=[folder.resolve() if folder.exists() else folder for folder in settings.model],
            stanza_dir=settings.stanza_dir and settings.stanza_dir.resolve(),
        )
        job = cls(anywhere, pipeline.names, models_digest(pipeline))
        _own.job, _own.pipeline = job, pipeline
        return job


class Done(NamedTuple):
    lines: list[bytes]
    failures: list[Outcome]
    fault: SrlkitError | None
    """What stopped the task after these lines."""


def run_remotely(job: Job, sentences: Sequence[Located]) -> Done:
    if getattr(_own, "job", None) != job:
        pipeline = Pipeline(job.settings, job.names)
        if models_digest(pipeline) != job.models:
            raise SrlkitError(
                "a worker has another model or release of srlkit than this command. Make them the same."
            )
        _own.job, _own.pipeline = job, pipeline
    return run_task(_own.pipeline, sentences)


def run_task(pipeline: Pipeline, sentences: Sequence[Located]) -> Done:
    done = Done([], [], None)
    try:
        for record in pipeline.run(sentences):
            done.lines.append(encode_record(record))
            if record.error is not None:
                done.failures.append(Outcome(record.id, record.error))
    except SrlkitError as error:
        return done._replace(fault=error)
    return done
