"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from srlkit.choices import CandidateKind, TargetFinder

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


output = click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    default="-",
    help="Write here, whole or not at all; - is stdout.",
)
model = click.option(
    "--model", type=PATH, metavar="DIR", help="A model folder.  [default: the bundled model]"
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
    help="The spans considered as arguments: pruned tree nodes, all nodes or all spans.  [default: the model's]",
)
