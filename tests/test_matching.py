import pytest

from srlkit.lexicon import FrameEntry, Lexicon
from srlkit.matching import UnitMatcher
from srlkit.text.tokens import tokenize

UNITS = ["give up.v", "stop.v", "city.n", "long-range.a", "chemical weapon.n", "ring.n", "big.a"]
ENTRY = FrameEntry({}, {unit: tuple(unit[:-2].split()) for unit in UNITS} | {"bank (on).v": ("bank", "on")})
MATCHER = UnitMatcher(Lexicon("test", {"Frame": ENTRY}, irregular={"gave": ("give",)}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stopped stopping STOPS", ["Stopped", "stopping", "STOPS"]),
        ("bigger cities", ["bigger", "cities"]),
        ("ringed", []),
        ("gave an upper", []),
        ("She gave the old plan up", ["gave up"]),
        ("She gave; up he went", []),
        ("gave a b c d e f g up", []),
        ("a long-range one", ["long - range"]),
        ("chemical and other weapons", ["chemical weapons"]),
        ("chemical plants make weapons", []),
        ("banking on it", ["banking", "banking on"]),
    ],
)
def test_matches(text, expected):
    tokens = tokenize(text)
    assert [" ".join(tokens[word].text for word in words) for words in MATCHER.find(tokens)] == expected
