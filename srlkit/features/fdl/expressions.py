"""A feature file as the parser understands it."""

from dataclasses import dataclass
from typing import NamedTuple

from srlkit.errors import SrlkitError

PROPERTIES = ("cat", "tag", "word", "lemma", "head", "head_lemma", "head_cat")
ANCHORS = ("current", "target", "root")
SIZES = ("size", "count")


class Place(NamedTuple):
    file: str
    source: str
    offset: int

    def error(self, problem: str) -> SrlkitError:
        """`file:line:column`, the problem, and the line with a caret under the place."""
        number, start = (
            self.source.count("\n", 0, self.offset) + 1,
            self.source.rfind("\n", 0, self.offset) + 1,
        )
        first = max(start, self.offset - 100)
        line = self.source[first : self.offset + 100].partition("\n")[0]
        shown = "".join(character if character.isprintable() else " " for character in line)
        caret = " " * (self.offset - first) + "^"
        return SrlkitError(f"{self.file}:{number}:{self.offset - start + 1}: {problem}\n  {shown}\n  {caret}")


@dataclass(frozen=True, eq=False)
class Name:
    text: str
    place: Place


@dataclass(frozen=True, eq=False)
class Comparison:
    property: str
    value: str | None
    """`None` is nil: the property is undefined."""
    is_pattern: bool = False
    negated: bool = False


@dataclass(frozen=True, eq=False)
class Both:
    parts: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Either:
    parts: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Description:
    variable: Name | None
    statement: "Expression | None"
    text: str


@dataclass(frozen=True, eq=False)
class Relation:
    left: Description | Name
    operator: str
    right: Description | Name


@dataclass(frozen=True, eq=False)
class Not:
    body: "Expression"


@dataclass(frozen=True, eq=False)
class All:
    variable: Name
    body: "Expression"


Expression = Name | Comparison | Both | Either | Description | Relation | Not | All


class Field(NamedTuple):
    variable: Name
    property: str


class Definition(NamedTuple):
    name: Name
    expression: Expression
    vector: tuple[Field | str, ...] | None


def parts_of(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Both(parts) | Either(parts):
            return parts
        case Relation(left, _, right):
            return left, right
        case Not(body) | All(_, body):
            return (body,)
        case Description(_, statement) if statement is not None:
            return (statement,)
    return ()


def walk(expression: Expression) -> list[tuple[Expression, int]]:
    """Every part with its depth, without recursion: the depth is not yet known to be safe."""
    found = [(expression, 0)]
    for part, depth in found:
        found += [(inner, depth + 1) for inner in parts_of(part)]
    return found
