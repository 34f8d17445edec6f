"""Features by name, and the sets that are used unless others are chosen."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from srlkit.errors import SrlkitError
from srlkit.features import extra, guide, senses
from srlkit.features.question import Feature

PRODUCT = "+"
"""Joins features into one whose value is theirs together, as in `frame+pt_path`."""

BUILT_IN = {feature.name: feature for feature in (*guide.FEATURES, *extra.FEATURES, *senses.FEATURES)}

GUIDE = tuple(feature.name for feature in guide.FEATURES)
RECOGNITION = (
    *GUIDE,
    *("tag", "tag_path", "content_word", "content_tag", "deprel", "dep_path", "tags_around"),
    "overlap+target",
    "overlap+frame",
    "overlap+target_tag+tag+span_length",
    "overlap+target_pos+word_before",
    "dep_path+target_tag",
    "dep_path+target",
    "dep_path+frame",
    "dep_path+prep+target_pos",
    "dep_path+dep_subtree+tag",
    "dep_path+target_governor",
    "dep_path+target_dependents",
    "dep_path+content_word",
    "dep_path+tag_path",
    "dep_subtree+deprel+overlap",
    "tag_path+frame",
    "tag_path+target_tag+target_deprel",
    "prep+target+overlap",
    "worddistance+overlap+target_pos+tag",
)
LABELLING = (
    *GUIDE,
    *("tag", "tag_path", "overlap", "content_word", "content_tag", "content_suffix", "deprel", "dep_path"),
    "word_before",
    "overlap+target",
    "overlap+frame",
    "overlap+target_voice+pt",
    "dep_path+target",
    "dep_path+frame",
    "dep_path+target_voice",
    "dep_path+target_dependents",
    "dep_path+target_governor",
    "prep+frame",
    "prep+target",
    "prep+content_tag",
    "pt+frame",
    "content_word+frame",
)
SENSES = (
    "context_1",
    "context_3",
    "syntax",
    "synsem",
    "dependents",
    "target_tag",
    "target_deprel",
    "target_governor",
)
TARGETS = (
    *("target", "target_tag", "target_deprel", "tags_around", "span_length", "syntax", "context_1"),
    *("target+target_pos", "target+target_deprel", "target+target_dependents", "target+target_governor"),
)

_WINDOW = re.compile(r"context_([1-9]\d{0,3})")


def expand(names: Iterable[str], default: Sequence[str]) -> tuple[str, ...]:
    """Names as typed, with commas, `guide`, `default` and `none` spelled out."""
    sets = {"guide": GUIDE, "default": default, "none": ()}
    typed = [part.strip().replace("-", "_") for name in names for part in name.split(",") if part.strip()]
    return tuple(dict.fromkeys(member for name in typed for member in sets.get(name, (name,))))


def resolve(names: Iterable[str], defined: Iterable[Feature] = ()) -> list[tuple[Feature, ...]]:
    """Each name's feature, or the factors of a product."""
    known = BUILT_IN | {feature.name: feature for feature in defined}
    products = [tuple(_named(factor, known) for factor in name.split(PRODUCT)) for name in names]
    for factors in products:
        if len(factors) > 1 and (bag := next((f for f in factors if f.bag), None)):
            raise SrlkitError(f"{bag.name} has many values, so it cannot be part of a product. Use it alone.")
    return products


def window_size(name: str) -> int:
    """The size in a name such as `context_3`, or 0 for any other feature."""
    return int(match[1]) if (match := _WINDOW.fullmatch(name)) else 0


def _named(name: str, known: dict[str, Feature]) -> Feature:
    if feature := known.get(name) or known.get(name.lower()):
        return feature
    if size := window_size(name):
        return senses.window(size)
    near = get_close_matches(name, known, n=1)
    remedy = f"Did you mean {near[0]}?" if near else "docs/classifiers.md lists them."
    raise SrlkitError(f"there is no feature {name!r}. {remedy}")
