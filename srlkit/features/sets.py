"""A choice of built-in features and feature files, in the form that a model keeps."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from srlkit.errors import SrlkitError
from srlkit.features import catalog
from srlkit.features.encoding import Encoder
from srlkit.features.question import Feature
from srlkit.formats.files import display_name, read_lines

Sources = tuple[tuple[str, str], ...]


class FeatureSet(msgspec.Struct, frozen=True):
    names: tuple[str, ...]
    sources: Sources = ()
    """The name and text of each feature file, so that the model outlives it."""
    bags: tuple[str, ...] = ()
    """The detectors whose vector is many values rather than one."""

    def encoder(self) -> Encoder:
        return Encoder(catalog.resolve(self.names, _defined(self.sources, self.bags)))


def choose_features(
    builtins: Sequence[str], default: Sequence[str], files: Iterable[Path] = (), bags: Sequence[str] = ()
) -> FeatureSet:
    """The named built-ins, or the default ones, with every detector in the files. All are checked here."""
    sources = read_sources(files)
    defined = [feature.name for feature in _defined(sources, bags)]
    names = tuple(dict.fromkeys((*catalog.expand(builtins or ["default"], default), *defined)))
    if not names:
        raise SrlkitError("no feature is chosen. Name some built-ins, or pass a feature file.")
    chosen = FeatureSet(names, sources, tuple(name for name in bags if name in defined))
    chosen.encoder()
    return chosen


def read_sources(files: Iterable[Path]) -> Sources:
    return tuple(
        (display_name(file), "".join(line for _, line in read_lines(file))) for file in dict.fromkeys(files)
    )


def _defined(sources: Sources, bags: Sequence[str]) -> list[Feature]:
    if not sources:
        return []
    from srlkit.features.fdl.detectors import compile_detectors

    return [detector.as_feature(detector.name in bags) for detector in compile_detectors(sources)]
