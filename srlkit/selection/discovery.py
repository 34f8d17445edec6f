"""Breadth-first search for the strings of featlets that are templates."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

import numpy as np

from srlkit.features.featlets import machine
from srlkit.features.featlets.catalog import FEATLETS, FRAME_ROLE, LABELS, ROLE, Instruction
from srlkit.features.featlets.readings import DISTANCE_REPRESENTERS, MUTATORS, NUMBER, Reading, Readings
from srlkit.features.featlets.resources import Clusters
from srlkit.features.featlets.scene import set_scene
from srlkit.features.featlets.templates import Draft, IllegalError, Template, assemble, readings_in
from srlkit.features.question import Question

PROBES = 50
_LEAST_FIRED = 2
_MOST_WALKS = 2
_AT_ONCE = 2_000

_FOLLOWERS = {
    "label": ("walker", "extractor"),
    "walker": ("walker", "extractor", "representer"),
    "extractor": ("mutator",),
    "mutator": ("mutator",),
    "representer": ("compressor", "reducer"),
    "compressor": ("reducer",),
    "reducer": (),
}
"""Other orders give the same features again, or products of them."""
_USEFUL_MUTATORS: dict[str, Collection[str]] = {
    "Word": MUTATORS,
    "Lemma": MUTATORS,
    "Pos": ("Prefix1", "Prefix2"),
    "DepRel": ("Prefix3",),
    "DepthD": ("DasBuckets",),
    NUMBER: DISTANCE_REPRESENTERS,
}


def discover(
    probes: Sequence[Question], length: int, clusters: Clusters | None, wordnet: bool
) -> list[Template]:
    """The templates that give output for two probes. Of those that behave alike on all, the first is kept.

    That also ends a string whose last featlet always fails, or changes nothing.
    """
    absent = ("WnSynset",) * (not wordnet) + ("BrownClus",) * (clusters is None)
    names = [n for n in FEATLETS if n not in (ROLE, FRAME_ROLE, "Frame") and not any(a in n for a in absent)]
    following = {
        family: [name for name in names if FEATLETS[name].family in allowed]
        for family, allowed in _FOLLOWERS.items()
    }
    templates: list[Template] = [("Frame",)]
    seen: set[tuple[object, ...]] = set()
    level: list[Draft] = []
    for size in range(1, length + 1):
        drafts = [*_openings(size), *(d for draft in level for d in _extensions(draft, following))]
        drafts = [d for d in drafts if size + (not d.has_output) <= length]
        level = []
        for draft, outputs, fired in _behaviours(drafts, probes, clusters):
            state = (True,) if draft.has_output else (draft.fields, draft.sequence, _unread(draft))
            if fired and (key := (*state, outputs)) not in seen:
                seen.add(key)
                level.append(draft)
                templates += [draft.names] * (draft.has_output and fired >= _LEAST_FIRED)
    return templates


def _openings(size: int) -> Iterator[Draft]:
    for labels in combinations(LABELS, size):
        draft = Draft()
        for label in labels:
            draft = draft.then(label)
        yield draft


def _extensions(draft: Draft, following: dict[str, list[str]]) -> Iterator[Draft]:
    walks = [FEATLETS[name] for name in draft.names if FEATLETS[name].family == "walker"]
    may_walk = len(walks) < _MOST_WALKS and all(
        w.instruction[0] in (machine.STEP, machine.MOVE) for w in walks
    )
    unread = _unread(draft)
    for name in following[FEATLETS[draft.names[-1]].family]:
        featlet = FEATLETS[name]
        if featlet.family == "walker":
            is_useful = may_walk and (draft.sequence is None or featlet.appends in (None, draft.sequence))
        elif featlet.family == "mutator":
            reading = draft.instructions[-1][1]
            is_useful = isinstance(reading, Reading) and _changes_usefully(reading, name)
        else:
            # A label that is never read gives the template without it.
            is_useful = not unread or not _unread(draft._replace(names=(*draft.names, name)))
        try:
            if is_useful and (not featlet.takes or draft.sequence in featlet.takes):
                yield draft.then(name)
        except IllegalError:
            continue


def _changes_usefully(reading: Reading, name: str) -> bool:
    is_affix_of_form = reading.changes in (("LC",), ("Shape",)) and name.startswith("Prefix")
    return name in _USEFUL_MUTATORS.get(reading.source, ()) and (not reading.changes or is_affix_of_form)


def _unread(draft: Draft) -> frozenset[str]:
    labels = [name for name in draft.names if name in LABELS]
    read = {field for name in draft.names for field in FEATLETS[name].reads}
    filled = {LABELS[label][0] for label in labels}
    read |= {field.replace("1", "2") for field in read - filled}
    return frozenset(filled - read)


def _behaviours(
    drafts: Sequence[Draft], probes: Sequence[Question], clusters: Clusters | None
) -> Iterator[tuple[Draft, int, int]]:
    """A digest of each draft's outputs, or of its contexts, and on how many probes it did not fail."""
    programs = list(map(_probing, drafts))
    readings = Readings(readings_in(programs), clusters)
    scene, count = set_scene(probes, readings), len(probes)
    for start in range(0, len(drafts), _AT_ONCE):
        table = assemble(programs[start : start + _AT_ONCE], readings)
        values, bounds = machine.run(table, scene, machine.NO_TRACE)
        sizes = np.diff(bounds).reshape(-1, count)
        for draft, own, first, end in zip(drafts[start:], sizes, bounds[::count], bounds[count::count]):
            yield draft, hash((own.tobytes(), values[first:end].tobytes())), int(np.count_nonzero(own))


def _probing(draft: Draft) -> Sequence[Instruction]:
    if draft.has_output:
        return draft.finished()
    return (*draft.instructions, (machine.CONTEXT, int(draft.sequence == "strings"), 0))
