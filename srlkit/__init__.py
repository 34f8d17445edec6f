"""Frame-semantic parsing: text in, FrameNet frames and roles out.

>>> import srlkit
>>> (sentence,) = srlkit.load().parse("Pandas eat bamboo.")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from srlkit.errors import SrlkitError
    from srlkit.formats.jsonl import read_records, write_records
    from srlkit.pipeline import Pipeline, load
    from srlkit.records import Argument, Frame, Record, Target, Token

__version__ = "0.1.0"
__all__ = [
    "Argument",
    "Frame",
    "Pipeline",
    "Record",
    "SrlkitError",
    "Target",
    "Token",
    "load",
    "read_records",
    "write_records",
]

_HOMES = {"SrlkitError": "errors", "Pipeline": "pipeline", "load": "pipeline"}
_HOMES |= dict.fromkeys(["read_records", "write_records"], "formats.jsonl")


def __getattr__(name: str) -> object:
    """Import on first use, since the command line passes through here on its way to `--help`."""
    if name not in __all__:
        raise AttributeError(f"module 'srlkit' has no attribute {name!r}")
    return getattr(import_module(f"srlkit.{_HOMES.get(name, 'records')}"), name)
