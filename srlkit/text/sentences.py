"""Running prose into sentences, a line at a time and in bounded memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from srlkit.text.abbreviations import BEFORE_NUMBERS, OTHERS, TITLES

MAX_SENTENCE = 20_000
"""Characters. Prose that runs on for longer is cut at white space."""

_RESCAN = 4_000
_OPENERS = "\"'“‘([`«"
_CANDIDATE = re.compile(
    r"""(?P<stop>(?<![.?!…])[.?!…]++) (?P<closers>(?:["'”’)\]»]|\[\d+\]|\s(?:''|[”)])(?=\s))*+) \s++ | \n""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(rf"\s*[{re.escape(_OPENERS)}]*\s?(\w*)(\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_BULLET = re.compile(r"[ \t]*(?:[•*–-]|\d{1,2}[.)])[ \t]")
_ATTRIBUTION = re.compile(
    r"(?:[A-Z][\w.]*\s+){1,3}(?:said|says|asked|asks|cried|shouted|replied|whispered|yelled|exclaimed)\s*[.,]"
)
_FUNCTION_WORDS = frozenset("""
    a after although an and as at because before but by during each for from he her here his how however i if
    in it its many meanwhile most my no now of on our she since so some that the their then there these they
    this those though thus to we what when where which while who why with yet you your
""".split())  # fmt: skip  # noqa: SIM905


def split_sentences(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each sentence's offset and exact text. A blank line always ends one; a line break seldom does."""
    return split_stream(lines, _cuts)


def split_stream(
    lines: Iterable[str], find_cuts: Callable[[str], Iterable[int]]
) -> Iterator[tuple[int, str]]:
    """Feed a splitter a paragraph at a time, or less, holding back the sentence that may be unfinished."""
    pending, offset, scanned = "", 0, 0
    for line in lines:
        pending += line
        if line.isspace() or len(pending) > scanned + _RESCAN:
            cuts = [0, *find_cuts(pending), *([len(pending)] if line.isspace() else [])]
            yield from _between(pending, cuts, offset)
            pending, offset = pending[cuts[-1] :], offset + cuts[-1]
            scanned = len(pending)
    yield from _between(pending, [0, *find_cuts(pending), len(pending)], offset)


def split_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each non-blank line as one sentence."""
    offset = 0
    for line in lines:
        yield from _between(line, [0, len(line)], offset)
        offset += len(line)


def _between(text: str, cuts: list[int], offset: int) -> Iterator[tuple[int, str]]:
    for start, end in pairwise(cuts):
        if sentence := text[start:end].strip():
            yield offset + text.index(sentence[0], start), sentence


def _cuts(text: str) -> Iterator[int]:
    """Where sentences after the first begin."""
    start, last = 0, len(text.rstrip())
    for match in [*_CANDIDATE.finditer(text, 0, last), None]:
        while (match.start() if match else last) - start > MAX_SENTENCE and (cut := _forced_cut(text, start)):
            yield (start := cut)
        if match and (_ends_sentence if match["stop"] else _ends_line)(text, start, match):
            yield (start := match.end())


def _forced_cut(text: str, start: int) -> int:
    limit = start + MAX_SENTENCE
    return (text.rfind("\n", start + 1, limit) + 1) or (text.rfind(" ", start + 1, limit) + 1) or limit


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    before = text[max(start, match.start() - 40) : match.start()]
    word = re.split(r"[\s/—–-]", before)[-1].lstrip(_OPENERS)
    following, is_initial = _next_word(text, match.end())
    opens = _is_opener(following) and not is_initial
    if text[match.end()] in ",;:.":
        return False
    if match["stop"] == "." and not match["closers"]:
        is_numeral = word.isdigit() and before.strip() == word and len(word) < 3
        if word in TITLES or is_numeral or (word in BEFORE_NUMBERS and following[:1].isdigit()):
            return False
        if word in OTHERS or (_INITIALS.fullmatch(word) and word != "I"):
            return opens
        # Before lower case, a short word with a stop is more likely an abbreviation we do not know.
        return not following[:1].islower() or len(word) > 4 or not word or _in_lower_case(text, start)
    if match["stop"].startswith(("..", "…")):
        return opens and following != "I"
    if match["closers"] and _ATTRIBUTION.match(text, match.end()):
        return False
    return not following[:1].islower() or (not match["closers"] and _in_lower_case(text, start))


def _ends_line(text: str, start: int, match: re.Match[str]) -> bool:
    """Whether a line without a stop is a heading or a list item, rather than wrapped prose."""
    line = text[start : match.start()].rstrip()
    if _BULLET.match(text, match.end()):
        return line.endswith(":") or _BULLET.match(line) is not None
    following, is_initial = _next_word(text, match.end())
    if not _is_opener(following) or is_initial or following == "I" or not text[match.end()].isalpha():
        return False
    return "\n" not in line and line[-1:].isalnum() and line.split()[-1].lower() not in _FUNCTION_WORDS


def _next_word(text: str, position: int) -> tuple[str, bool]:
    match = _NEXT_WORD.match(text, position)
    return (match[1], len(match[1]) == 1 and bool(match[2])) if match else ("", False)


def _is_opener(word: str) -> bool:
    """A capitalised function word, which hardly occurs inside a sentence."""
    return word.istitle() and word.lower() in _FUNCTION_WORDS


def _in_lower_case(text: str, start: int) -> bool:
    return _next_word(text, start)[0][:1].islower()
