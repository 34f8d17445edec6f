"""Every featlet by name: what it needs of the context, what it sets, and its instruction."""

from typing import Literal, NamedTuple

from srlkit.features.featlets import machine, scene
from srlkit.features.featlets.readings import (
    DISTANCE_REPRESENTERS,
    MUTATORS,
    NODE_EXTRACTORS,
    NUMBER,
    TOKEN_EXTRACTORS,
    Reading,
    symbol,
)

Family = Literal[
    "label", "walker", "extractor", "mutator", "representer", "compressor", "reducer", "transform"
]
Instruction = tuple[int, int | Reading, int | Reading]
Kind = Literal["edges", "nodes", "tokens", "strings"]

ROLE, FRAME_ROLE = "Role", "FrameRole"
TRANSFORMS = ("Top10", "Top100", "Top1000", "Cnt8", "Cnt16")
LABELS = {
    "ArgHead": ("token1", [scene.TOKEN1]),
    "ArgSpan": ("span1", [scene.NODE1, scene.FIRST1, scene.LAST1]),
    "TargetHead": ("token2", [scene.TOKEN2]),
    "TargetSpan": ("span2", [scene.NODE2, scene.FIRST2, scene.LAST2]),
}
"""The field that each sets, and that field's cells in a context."""


class Featlet(NamedTuple):
    family: Family
    instruction: Instruction = (machine.END, 0, 0)
    reads: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    appends: Kind | None = None
    takes: tuple[Kind, ...] = ()
    """What the sequence must hold, if the featlet reads it."""


def _tree_walkers(suffix: str, cursor: int, field: str, kind: Kind) -> dict[str, Featlet]:
    def walker(code: int, how: int = 0, *also: str) -> Featlet:
        return Featlet("walker", (code, cursor, how), (f"{field}1", *also), appends=kind)

    moves = ("Parent", "LeftChild", "RightChild", "LeftSib", "RightSib", "LeftMostSib", "RightMostSib")
    walkers = {name: walker(machine.STEP, move) for move, name in enumerate(moves, scene.PARENT)}
    walkers["ToRoot"] = walker(machine.TO_ROOT)
    walkers["CommonParent"] = walker(machine.BETWEEN, 0, f"{field}2")
    walkers["Children"] = walker(machine.CHILDREN)
    return {name + suffix: featlet for name, featlet in walkers.items()}


def _linear_walkers() -> dict[str, Featlet]:
    def along(how: int, *also: str) -> Featlet:
        return Featlet("walker", (machine.ALONG, scene.TOKEN1, how), ("span1", *also), appends="tokens")

    return {
        "LeftL": Featlet("walker", (machine.MOVE, scene.TOKEN1, scene.LEFT), ("token1",)),
        "RightL": Featlet("walker", (machine.MOVE, scene.TOKEN1, scene.RIGHT), ("token1",)),
        "Span1Start": Featlet("walker", (machine.MOVE, scene.FIRST1, -1), ("span1",), ("token1",)),
        "Span1End": Featlet("walker", (machine.MOVE, scene.LAST1, -1), ("span1",), ("token1",)),
        "Span1StartToEndL": along(machine.SPAN),
        "Span1LeftToRightL": along(machine.WIDER_SPAN),
        "Head1ToSpan1StartL": along(machine.TO_FIRST, "token1"),
        "Head1ToSpan1EndL": along(machine.TO_LAST, "token1"),
        "Span1ToSpan2L": along(machine.GAP, "span2"),
    }


def _extractors() -> dict[str, Featlet]:
    def distance(how: int, *takes: Kind, reads: tuple[str, ...] = ()) -> Featlet:
        return Featlet("extractor", (machine.DISTANCE, Reading(NUMBER), how), reads, takes=takes)

    return {
        ROLE: Featlet("extractor", (machine.SET_VALUE, symbol("the role"), 0)),
        **dict.fromkeys([FRAME_ROLE, "Frame"], Featlet("extractor", (machine.FRAME_VALUE, 0, 0))),
        **{
            n: Featlet("extractor", (machine.READ, Reading(n), scene.TOKEN1), ("token1",))
            for n in TOKEN_EXTRACTORS
        },
        **{
            f"Span1{name}": Featlet("extractor", (machine.READ, Reading(name), scene.NODE1), ("span1",))
            for name in NODE_EXTRACTORS
        },
        "SeqLength": distance(machine.LENGTH, "edges", "nodes", "tokens", "strings"),
        "DeltaDepthD": distance(machine.DEPTHS, "edges", "tokens"),
        "DeltaDepthC": distance(machine.DEPTHS, "nodes"),
        "DeltaPositionL": distance(machine.POSITIONS, reads=("token1", "token2")),
    }


def _representers() -> dict[str, Featlet]:
    def representer(reading: int | Reading, how: int | Reading, *takes: Kind) -> Featlet:
        return Featlet("representer", (machine.REPRESENT, reading, how), takes=takes)

    edges: dict[str, int | Reading] = {"EdgeLabelD": Reading("DepRel"), "EdgeDirectionD": machine.EDGE_SIDE}
    found = {name: representer(-1, how, "edges") for name, how in edges.items()}
    found |= {name: representer(Reading(name), machine.WITH_ARROW, "nodes") for name in NODE_EXTRACTORS}
    for name in TOKEN_EXTRACTORS:
        found[f"SeqMap{name}"] = representer(Reading(name), machine.OF_REACHED, "edges", "tokens")
        for edge, how in (edges | {"NoEdgeD": machine.NO_EDGE}).items():
            found[name + edge] = representer(Reading(name), how, "edges")
    return found


def _reducer(code: int, size: int) -> Featlet:
    return Featlet("reducer", (code, size, 0), takes=("strings",))


FEATLETS: dict[str, Featlet] = {
    **dict.fromkeys(LABELS, Featlet("label")),
    **_tree_walkers("D", scene.TOKEN1, "token", "edges"),
    **_tree_walkers("C", scene.NODE1, "span", "nodes"),
    **_linear_walkers(),
    **_extractors(),
    **dict.fromkeys([*MUTATORS, *DISTANCE_REPRESENTERS], Featlet("mutator")),
    **_representers(),
    "CompressRuns": Featlet("compressor", (machine.COMPRESS, 0, 0), takes=("strings",)),
    **{f"Seq{size}": _reducer(machine.WHOLE, size) for size in (9, 5, 3)},
    "Bag": _reducer(machine.NGRAMS, 1),
    **{f"NGrams{size}": _reducer(machine.NGRAMS, size) for size in (2, 3)},
    **dict.fromkeys(TRANSFORMS, Featlet("transform")),
}

ALIASES = {
    "ArgHeadParent": ("ArgHead", "ParentD"),
    "Left": ("LeftL",),
    "Right": ("RightL",),
    "ChildSequenceD": ("ChildrenD",),
    "RoleArg": (ROLE,),
    "FrameRoleArg": (FRAME_ROLE,),
    "BrownClus": ("BrownClus1000",),
    "NGrams1": ("Bag",),
}
"""Other names that the paper uses."""
