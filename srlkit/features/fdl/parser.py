"""The text of a feature file into definitions, with errors that point at the fault."""

from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

import regex
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive, v_args

from srlkit.features.fdl import expressions as fdl
from srlkit.features.fdl.checks import check_definition

MAX_SOURCE = 1_000_000
_MAX_PATTERN = 2_000
_MAX_REPEATS = 10_000

_EXPECTED = {
    "$END": "the end of the file",
    "COMPARISON": "= or !=",
    "NAME": "a name",
    "OPERATOR": "a tree operator",
    "REGEX": "a /regular expression/",
    "STRING": "a 'quoted string'",
    "WORD": "a word",
}


def parse_definitions(file: str, source: str) -> list[fdl.Definition]:
    if len(source) > MAX_SOURCE:
        raise fdl.Place(file, source, 0).error(f"the file has over {MAX_SOURCE:,} characters. Split it.")
    try:
        definitions: list[fdl.Definition] = _Builder(file, source).transform(_grammar().parse(source))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        raise _syntax_error(file, source, error) from None
    except VisitError as error:
        raise error.orig_exc from None
    if not definitions:
        raise fdl.Place(file, source, 0).error("expected a detector, such as: feature is_phrase [word = nil]")
    for definition in definitions:
        check_definition(definition)
    return definitions


@cache
def _grammar() -> Lark:
    return Lark(files(__package__).joinpath("fdl.lark").read_text(encoding="utf-8"), parser="lalr")


def _syntax_error(file: str, source: str, error: UnexpectedCharacters | UnexpectedToken) -> Exception:
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    offset = len(source.rstrip()) if at_end else error.pos_in_stream or 0
    found = "the end of the file" if at_end else repr(source[offset : offset + 20].split(maxsplit=1)[0])
    if (
        source[offset : offset + 1] in ("'", '"')
        and source[offset] not in source[offset + 1 :].partition("\n")[0]
    ):
        found = "a quote that is never closed"
    # The interactive parser knows what fits here; the tables alone also offer what fits elsewhere.
    names = error.interactive_parser.accepts()
    *others, last = sorted(_EXPECTED.get(name) or f"'{_spelling(name)}'" for name in names)
    expected = f"{', '.join(others)} or {last}" if others else last
    return fdl.Place(file, source, offset).error(f"expected {expected}, but found {found}.")


def _spelling(terminal: str) -> str:
    return _grammar().get_terminal(terminal).pattern.value.removesuffix(r"\b")


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Any]):
    """One method for each rule of the grammar."""

    def __init__(self, file: str, source: str) -> None:
        super().__init__()
        self._file = file
        self._source = source

    def start(self, *definitions: fdl.Definition) -> list[fdl.Definition]:
        return list(definitions)

    def detector(self, name: Token, expression: fdl.Expression, vector: Any) -> fdl.Definition:
        return fdl.Definition(self.reference(name), expression, vector)

    def either(self, *parts: fdl.Expression) -> fdl.Expression:
        return fdl.Either(parts) if len(parts) > 1 else parts[0]

    def both(self, *parts: fdl.Expression) -> fdl.Expression:
        return fdl.Both(parts) if len(parts) > 1 else parts[0]

    def relation(self, left: fdl.Description | fdl.Name, *rest: Any) -> fdl.Expression:
        if len(rest) > 2:
            hint = f"Name the middle node, as in: [A] {rest[0]} X:[B] and X {rest[2]} [C]"
            raise self._place(rest[2]).error(f"expected 'and' or 'or': tree operators do not chain. {hint}")
        return fdl.Relation(left, rest[0].lower(), rest[1]) if rest else left

    def negation(self, body: fdl.Expression) -> fdl.Not:
        return fdl.Not(body)

    def collection(self, variable: Token, body: fdl.Expression) -> fdl.All:
        return fdl.All(self.reference(variable), body)

    def reference(self, name: Token) -> fdl.Name:
        return fdl.Name(str(name), self._place(name))

    def description(
        self, name: Token | None, opening: Token, statement: Any, closing: Token
    ) -> fdl.Description:
        text = " ".join(self._source[opening.start_pos : closing.end_pos].split())
        return fdl.Description(self.reference(name) if name else None, statement, text)

    def comparison(self, name: Token, operator: Token, value: Token) -> fdl.Comparison:
        attribute = self._one_of(name, name, (*fdl.PROPERTIES, "is"), "a property")
        negated, text = operator == "!=", _unquoted(value)
        if value.type == "REGEX":
            self._check_pattern(value, text)
            return fdl.Comparison(attribute, text, True, negated)
        if attribute == "is":
            text = self._one_of(value, text, (*fdl.ANCHORS, "nil"), "a value of `is`")
        return fdl.Comparison(attribute, None if text == "nil" else text, False, negated)

    def category(self, value: Token) -> fdl.Comparison:
        if value in (*fdl.PROPERTIES, *fdl.ANCHORS, "is"):
            example = f"is = {value}" if value in fdl.ANCHORS else f"{value} = 'value'"
            raise self._place(value).error(
                f"expected a category such as NP, or a statement such as {example}."
            )
        return fdl.Comparison("cat", None if _unquoted(value) == "nil" else _unquoted(value))

    def vector(self, *items: fdl.Field | str) -> tuple[fdl.Field | str, ...]:
        return items

    def field(self, variable: Token, name: Token) -> fdl.Field:
        return fdl.Field(
            self.reference(variable), self._one_of(name, name, (*fdl.PROPERTIES, *fdl.SIZES), "a property")
        )

    def delimiter(self, text: Token) -> str:
        return _unquoted(text)

    def _place(self, token: Token) -> fdl.Place:
        return fdl.Place(self._file, self._source, token.start_pos or 0)

    def _one_of(self, token: Token, text: str, allowed: tuple[str, ...], kind: str) -> str:
        if text.lower() not in allowed:
            near = "".join(f" Did you mean {name}?" for name in get_close_matches(text[:40], allowed, 1, 0.5))
            raise self._place(token).error(
                f"expected {kind} ({', '.join(allowed)}), but found {text[:40]!r}.{near}"
            )
        return text.lower()

    def _check_pattern(self, token: Token, pattern: str) -> None:
        # Counted repeats are unrolled on compiling, before any time limit applies.
        repeats = 1
        for count in regex.findall(r"\{\s*([0-9]+)", pattern[:_MAX_PATTERN]):
            repeats *= max(1, int(count))
        try:
            if len(pattern) > _MAX_PATTERN or repeats > _MAX_REPEATS:
                raise ValueError(f"over {_MAX_PATTERN:,} characters or {_MAX_REPEATS:,} counted repeats")
            regex.compile(pattern)
        except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
            raise self._place(token).error(f"expected a usable regular expression: {error}.") from None


def _unquoted(token: Token) -> str:
    return str(token) if token.type == "WORD" else token[1:-1]
