"""Options from a TOML file. The command line wins over a command's table, and that over the top level."""

from collections.abc import Iterator, Set
from pathlib import Path
from typing import Any

import click

from srlkit.errors import InputError

DEFAULT_FILE = Path("configs/default.toml")

_FILE = "srlkit.config.file"
_EXTRAS = "srlkit.config.extras"


class OpenCommand(click.Command):
    """A command whose table holds more than its options, and which checks the rest itself."""


def extra_settings() -> tuple[Path | None, dict[str, Any]]:
    """The config file in use, and what its table sets besides options."""
    meta = click.get_current_context().meta
    return meta.get(_FILE), meta.get(_EXTRAS, {})


def config_in_effect() -> Path | None:
    """The config file, if it sets any of this command's options."""
    context = click.get_current_context()
    return context.meta.get(_FILE) if context.default_map else None


def _apply(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    path = path or context.meta.get(_FILE) or (DEFAULT_FILE if DEFAULT_FILE.is_file() else None)
    if isinstance(context.command, click.Group):
        context.meta[_FILE] = path
    elif path is not None:
        context.meta[_FILE] = path
        context.default_map = _defaults(context, path)


def _defaults(context: click.Context, path: Path) -> dict[str, Any]:
    root = context.find_root().command
    commands = dict(_commands(root))
    settings = _read(path)
    known = {name for command in commands.values() for name in _parameters(command)}
    shared = {key: value for key, value in settings.items() if not isinstance(value, dict)}
    _refuse_unknown(path, "option", shared.keys(), known)
    _refuse_unknown(path, "command", settings.keys() - shared.keys(), set(commands))

    table = next(
        _plain_keys(settings.get(n, {})) for n, command in commands.items() if command is context.command
    )
    parameters = _parameters(context.command)
    context.meta[_EXTRAS] = {key: value for key, value in table.items() if key not in parameters}
    if not isinstance(context.command, OpenCommand):
        _refuse_unknown(path, f"option of {context.info_name}", table.keys(), set(parameters))
    chosen = {parameters[key]: value for key, value in (shared | table).items() if key in parameters}
    return {parameter.name or "": _as_typed(parameter, value) for parameter, value in chosen.items()}


def _as_typed(parameter: click.Parameter, value: object) -> object:
    """The value as it would be typed, so that click checks it as it does the command line."""
    values = value if isinstance(value, list) else [value]
    if parameter.multiple or parameter.nargs != 1:
        return [str(item) for item in values]
    return ",".join(map(str, values))


def _read(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return _plain_keys(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(path, None, f"not valid TOML: {error}. Correct it, and save it as UTF-8.") from None


def _plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower().replace("_", "-"): value for key, value in table.items()}


def _commands(group: click.Command) -> Iterator[tuple[str, click.Command]]:
    """Each command under the name of its table. `data fetch` reads [data]."""
    for name, command in getattr(group, "commands", {}).items():
        yield name, next(iter(command.commands.values())) if isinstance(command, click.Group) else command


def _parameters(command: click.Command) -> dict[str, click.Parameter]:
    """Parameters by their long names, without the dashes."""
    return {max(p.opts, key=len).lstrip("-").replace("_", "-"): p for p in command.params if p.expose_value}


def _refuse_unknown(path: Path, kind: str, names: Set[str], known: set[str]) -> None:
    from difflib import get_close_matches

    for name in sorted(names - known):
        near = get_close_matches(name, known, n=1)
        remedy = f"Did you mean {near[0]}?" if near else "See --help for the names."
        raise InputError(path, None, f"{name} is not a known {kind}. {remedy}")


config_option = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_apply,
    is_eager=True,
    expose_value=False,
    help=f"Read options from this TOML file.  [default: {DEFAULT_FILE}, if it exists]",
)
