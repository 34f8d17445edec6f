"""The text of a `.featlets` file: a feature to a line, under `argrec:` or `arglab:`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from srlkit.errors import InputError
from srlkit.features.featlets.catalog import ALIASES, FEATLETS, FRAME_ROLE, ROLE
from srlkit.features.featlets.templates import IllegalError, Product, Template, instructions_of

STEPS = ("argrec", "arglab")
MAX_FEATURES = 50_000
MAX_FEATLETS = 40
"""In one feature."""

_TEMPLATE = re.compile(r"\s*\[([^][]*)\]\s*")
_SPELLINGS = {name.lower(): (name,) for name in FEATLETS} | {a.lower(): n for a, n in ALIASES.items()}


def write_feature(product: Product) -> str:
    return " * ".join(f"[{', '.join(template)}]" for template in product)


def parse_feature(line: str) -> Product:
    return tuple(_templates(line))


def parse_featlets(source: str, text: str) -> dict[str, list[Product]]:
    """Each step's features."""
    features: dict[str, dict[Product, None]] = {step: {} for step in STEPS}
    step = None
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.partition("#")[0].strip()):
            continue
        if (heading := line.lower().rstrip(": ")) in STEPS:
            step = heading
            continue
        try:
            product = parse_feature(line)
            if step is None:
                raise IllegalError("this feature is under no heading. Put `argrec:` or `arglab:` above it.")
            if step == "argrec" and any({ROLE, FRAME_ROLE}.intersection(template) for template in product):
                raise IllegalError("argrec chooses no role. Remove the Role featlet, or move this to arglab.")
            if len(features[step]) == MAX_FEATURES:
                raise IllegalError(f"{step} has over {MAX_FEATURES:,} features. Keep fewer.")
        except IllegalError as error:
            raise InputError(source, number, str(error)) from None
        features[step][product] = None
    if not any(features.values()):
        raise InputError(
            source, None, "there is no feature in this file. `srlkit select-features` finds some."
        )
    return {step: list(found) for step, found in features.items()}


def _templates(line: str) -> Iterator[Template]:
    if len(re.findall(r"\w+", line)) > MAX_FEATLETS:
        raise IllegalError(f"this feature has over {MAX_FEATLETS} featlets. Shorten it.")
    for part in re.split("[*×]", line):
        if (match := _TEMPLATE.fullmatch(part)) is None:
            raise IllegalError("expected templates joined by *. Write them as [ArgHead, Word] * [Frame].")
        template = tuple(name for word in re.findall(r"[^\s,;]+", match[1]) for name in _named(word))
        instructions_of(template)
        yield template


def _named(word: str) -> Template:
    if word.lower() not in _SPELLINGS:
        near = get_close_matches(word.lower(), _SPELLINGS, n=1)
        remedy = f"Did you mean {_SPELLINGS[near[0]][-1]}?" if near else "docs/featlets.md lists them."
        raise IllegalError(f"there is no featlet {word[:40]!r}. {remedy}")
    return _SPELLINGS[word.lower()]
