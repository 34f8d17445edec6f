"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import click

from srlkit.choices import CandidateKind, Parser, TargetFinder

if TYPE_CHECKING:
    from collections import Counter

    from srlkit.pipeline import Pipeline
    from srlkit.settings import Settings

Function = TypeVar("Function", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, allow_dash=True, readable=False)


def choice(alternatives: object) -> click.Choice[str]:
    return click.Choice(get_args(alternatives), case_sensitive=False)


def combined(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def say(message: str) -> None:
    click.echo(message, err=True)


def say_left_out(counts: "Counter[str]") -> None:
    for what, count in (+counts).items():
        say(f"left out {count:,} {what}")


def was_typed(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE


def pipeline_settings(chosen: dict[str, Any]) -> "Settings":
    """Those of a command's options that configure the stages."""
    from srlkit.settings import Settings

    try:
        return Settings(**{name: chosen[name] for name in Settings.__dataclass_fields__ if name in chosen})
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def models_used(pipeline: "Pipeline") -> str:
    stages: dict[str, list[str]] = {}
    for stage in pipeline.names:
        by_stanza = stage == "preprocess" and pipeline.settings.parser == "stanza"
        stages.setdefault("Stanza" if by_stanza else pipeline.models.source(stage), []).append(stage)
    return "; ".join(f"{source} for {', '.join(names)}" for source, names in stages.items())


def lexicon(help_text: str) -> Callable[[Function], Function]:
    return click.option("--lexicon", type=PATH, metavar="FILE", help=help_text)


def _known_encoding(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise click.BadParameter(f"{name} is unknown. Try utf-8, utf-16, cp1252 or latin-1.") from None
    return name


output = click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    default="-",
    help="Write here, whole or not at all; - is stdout.",
)
model = click.option(
    "--model",
    type=PATH,
    metavar="DIR",
    multiple=True,
    help="A model folder; repeat it to mix models. The bundled model does whatever they do not.",
)
language = combined(
    click.option("--lang", default="en", help="The language, for Stanza."),
    click.option(
        "--stanza-dir", type=PATH, metavar="DIR", help="Stanza's models.  [default: Stanza's own folder]"
    ),
)
parser = combined(
    click.option("--parser", type=choice(Parser), default="builtin", help="What splits, tags and parses."),
    language,
)
context_corpus = click.option(
    "--context-corpus",
    type=PATH,
    metavar="FILE",
    help="The whole text that the sentences were drawn from, for context windows that cross sentences.",
)
targets = click.option(
    "--targets",
    type=choice(TargetFinder),
    default="model",
    help="Targets that the model finds, every word in the lexicon, or those that the records give.",
)
candidates = click.option(
    "--candidates",
    type=choice(CandidateKind),
    help="What may be an argument: pruned tree nodes, all nodes or all spans.  [default: the model's]",
)
top_frames = click.option(
    "--top-frames",
    type=click.IntRange(1),
    default=1,
    help="Keep this many frames for a target, as `alternatives`.",
)
threshold = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    default=0.0,
    help="Drop frames and roles that score below this.",
)
clusters = click.option(
    "--clusters", type=PATH, metavar="FILE", help="Brown clusters, for the BrownClus featlets."
)
encoding = click.option(
    "--encoding", default="utf-8", callback=_known_encoding, help="Of the input, such as cp1252 or utf-16."
)
workers = combined(
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 4096),
        help="Worker processes.  [default: the CPUs that this job has]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead."),
    click.option(
        "--worker-wait",
        type=click.FloatRange(0, min_open=True),
        default=600.0,
        metavar="SECONDS",
        help="Give up when the cluster has had no worker for this long.",
    ),
)
