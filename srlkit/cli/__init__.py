"""The command line. Commands import their work when they run, which keeps `--help` quick."""

import os
import signal
import sys

import click

from srlkit import __version__
from srlkit.cli import (
    convert,
    corpora,
    evaluate,
    explore,
    inspect,
    select,
    stages,
    train_classic,
    train_neural,
)
from srlkit.cli.config import config_option
from srlkit.errors import SrlkitError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SrlkitError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            # Python flushes stdout on exit, and would complain of the pipe then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            remedy = "Check the path, its permissions and the free space."
            raise click.ClickException(f"{place}{error.strerror or error}. {remedy}") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="srlkit")
@config_option
def srlkit() -> None:
    """Frame-semantic parsing: who did what to whom, as FrameNet frames and roles.

    \b
    Try it:
      echo "The Lenape sold Manhattan to the Dutch in 1626." | srlkit parse
    """


for command in (
    *stages.COMMANDS,
    *explore.COMMANDS,
    evaluate.evaluate,
    *train_classic.COMMANDS,
    train_neural.train_neural,
    select.select_features,
    *inspect.COMMANDS,
    *convert.COMMANDS,
    *corpora.COMMANDS,
):
    srlkit.add_command(command)


def main() -> None:
    # numpy's matrices here are tiny, and its idle threads would spin on cores that other jobs need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Exit by exception, so that unfinished output is removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    srlkit(prog_name="srlkit")
