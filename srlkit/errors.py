"""Errors that a user can act on. Each message gives the cause and the remedy."""


class SrlkitError(Exception):
    """Bad input, a bad model or a missing resource; shown without a traceback."""


class InputError(SrlkitError):
    """A fault at a known place in a file."""

    def __init__(self, source: object, line: int | None, problem: str) -> None:
        super().__init__(f"{source}: {problem}" if line is None else f"{source}:{line}: {problem}")

    def __reduce__(self) -> tuple[type[SrlkitError], tuple[str]]:
        return SrlkitError, (str(self),)  # How it comes back from a worker.


class RecordError(SrlkitError):
    """A record that cannot be used as it stands. Whoever read it adds the file and line."""


class SentenceError(SrlkitError):
    """One sentence cannot be processed. It is kept with an `error` field and the run goes on."""
