"""Tokens in the style of the English Web Treebank, with offsets into the untouched text."""

import re
from functools import cache

from srlkit.records import Token
from srlkit.text.abbreviations import BEFORE_NUMBERS, OTHERS, TITLES

# Treebanks split "long-range" but leave "e-mail" and "non-profit" whole.
_PREFIXES = "anti|bi|co|counter|de|e|ex|inter|intra|mid|mis|multi|neo|non|post|pre|pro|re|semi|sub|un|vice"
_LETTER = r"[\w\u0300-\u036f\u00ad\u200c\u200d]"
_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|ll|re|ve))\b"
_PICTURE_PARTS = r"\ufe0f\u20e3\U0001f3fb-\U0001f3ff\u0300-\u036f"


@cache
def _token_pattern() -> re.Pattern[str]:
    abbreviations = "|".join(map(re.escape, sorted(TITLES | OTHERS)))
    return re.compile(
        rf"""
          (?!(?i:cannot|gonna|wanna|gotta))[A-Za-z]++(?=\s|,|$)           # most tokens, quickly
        | (?:https?://|www\.)[^\s<>"“”]*[^\s<>"“”.,;:!?'’)\]]             # web address
        | \w[\w.+-]{{0,63}}@\w[\w-]*(?:\.\w[\w-]*)+                       # mail address
        | (?:[A-Za-z]\.){{2,}}(?!\w) | (?:{abbreviations})\.(?!\.) | [A-Z]\.(?![\w.]|["'”’)]*$)
        | (?:{"|".join(sorted(BEFORE_NUMBERS))})\.(?=\s*\d)
        | (?i:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))
        | {_CLITIC} | ['’]\d\ds?\b
        | \d+(?:[.,:/]\d+)+ | (?<![\w.])\.\d+ | \d+(?:-\d+){{2,}}           # 1,000.5  9:30  2020-01-31
        | [A-Z]{{1,2}}\$ | [A-Z]{{1,3}}&[A-Z]{{1,3}}\b | [@\#](?=[^\W\d])\w+
        | (?i:(?:{_PREFIXES})-(?=[^\W\d]))?
          (?:(?!{_CLITIC}){_LETTER})+
          (?:(?:(?!{_CLITIC})['’]|\.(?=[a-z]{{2,4}}\b))(?:(?!{_CLITIC}){_LETTER})+)*   # O'Neill  a.txt
        | [:;]-?[()DP](?!\S) | `` | '' | \.{{2,}} | [?!]+ | -+ | \*+ | =+
        | [\U0001f1e6-\U0001f1ff]{{2}} | \S(?:[{_PICTURE_PARTS}]|\u200d\S)*
        """,
        re.VERBOSE,
    )


def tokenize(text: str) -> tuple[Token, ...]:
    """Every character that is not white space lands in exactly one token."""
    return tuple(Token(match[0], *match.span()) for match in _token_pattern().finditer(text))
