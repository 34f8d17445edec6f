"""A choice of built-in features and feature files, in the form that a model keeps."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from srlkit.errors import InputError, SrlkitError
from srlkit.features import catalog
from srlkit.features.encoding import Encoder
from srlkit.features.featlets.resources import Clusters
from srlkit.features.question import Feature
from srlkit.formats.files import display_name, read_lines
from srlkit.vocabulary import Keys

Sources = tuple[tuple[str, str], ...]

_FEATLET_HEADING = re.compile(r"^[ \t]*arg(rec|lab)[ \t]*:[ \t]*$", re.IGNORECASE | re.MULTILINE)


class FeatureSet(msgspec.Struct, frozen=True):
    names: tuple[str, ...]
    sources: Sources = ()
    """The name and text of each FDL file, so that the model outlives it."""
    bags: tuple[str, ...] = ()
    """The detectors whose vector is many values rather than one."""
    featlets: tuple[str, ...] = ()
    """Features, each as a `.featlets` file writes it."""

    def encoder(self, clusters: Clusters | None = None, frequent: Keys | None = None) -> Encoder:
        products = catalog.resolve(self.names, _defined(self.sources, self.bags))
        if not self.featlets:
            return Encoder(products)
        from srlkit.features.featlets.extractor import Extractor
        from srlkit.features.featlets.files import parse_feature

        return Encoder(products, Extractor(list(map(parse_feature, self.featlets)), clusters, frequent))


def choose_features(
    builtins: Sequence[str],
    default: Sequence[str],
    files: Iterable[Path] = (),
    bags: Sequence[str] = (),
    step: str = "wsd",
) -> FeatureSet:
    """The named built-ins, or the default ones, with what the files have for the step, all checked."""
    sources = read_sources(files)
    featlets = tuple(dict.fromkeys(f for s in sources if holds_featlets(*s) for f in _featlets(*s, step)))
    sources = tuple(source for source in sources if not holds_featlets(*source))
    defined = _defined(sources, bags)
    own = [feature.name for feature in defined]
    names = tuple(dict.fromkeys((*catalog.expand(builtins or ["default"], default), *own)))
    if not names and not featlets:
        raise SrlkitError(
            f"no feature is chosen for {step}. Name some built-ins, or pass a file that has some."
        )
    catalog.resolve(names, defined)
    return FeatureSet(names, sources, tuple(name for name in bags if name in own), featlets)


def holds_featlets(name: str, text: str) -> bool:
    return name.lower().endswith(".featlets") or _FEATLET_HEADING.search(text) is not None


def read_sources(files: Iterable[Path]) -> Sources:
    return tuple(
        (display_name(file), "".join(line for _, line in read_lines(file))) for file in dict.fromkeys(files)
    )


def _featlets(name: str, text: str, step: str) -> list[str]:
    from srlkit.features.featlets.files import STEPS, parse_featlets, write_feature

    if step not in STEPS:
        raise InputError(name, None, "featlets describe arguments, not frames. Pass this file to train-srl.")
    return list(map(write_feature, parse_featlets(name, text)[step]))


def _defined(sources: Sources, bags: Sequence[str]) -> list[Feature]:
    if not sources:
        return []
    from srlkit.features.fdl.detectors import compile_detectors

    return [detector.as_feature(detector.name in bags) for detector in compile_detectors(sources)]
