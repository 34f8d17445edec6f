import io
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlkit.text import sentences as splitter
from srlkit.text.tokens import tokenize

PROSE = st.lists(
    st.sampled_from(
        ["The", "dog", "Mr.", "U.S.", "ran.", "Why?", "“", "”", "'", " ", " ", "\n", "\n\n", "1.", "- ", "…"]
    )
    | st.text(max_size=3)
).map("".join)


def split(text):
    return list(splitter.split_sentences(io.StringIO(text, newline="")))


@pytest.mark.parametrize(
    "marked",
    [
        "She left. |He stayed! |Why? |Nobody knows.",
        "Dr. Okafor met Mrs. Lund on Jan. 5 at 3 p.m. in St. Louis. |They talked.",
        "He moved to the U.S. |The winters were cold.",
        "The U.S. Senate met. |J. R. R. Tolkien did not, nor did John F. Kennedy.",
        "See Fig. 3 and No. 12, e.g. The Times. |I said no. |Nobody listened.",
        "It costs $3.50, i.e. too much. |Pay at www.example.org. |Thanks.",
        "“Is it over?” she asked. |“Yes,” he said. |“Go home.” |She went.",
        '"Stop!" Tom shouted. |(He was late.) |We stopped.',
        "`` It works . '' |He smiled .",
        "The ship that left\nBristol in March reached\nNew York in May. |It\nsank.",
        "She met\nJohn at the station near the old bridge.",
        "It was printed in\nThe Times and elsewhere.",
        "Annual report\n|The year went well.",
        "No stop here\n\n|and none here",
        "Bring:\n|- a tent\n|- two maps\n|- water",
        "1. Open the box. |2. Take the key.",
        "Well... maybe not. |So do I. |Peter agrees.",
        "i saw it. |it was big. |really? |yes.",
        "Paris is large.[3] |It is old.",
    ],
)
def test_sentence_boundaries(marked):
    assert [text for _, text in split(marked.replace("|", ""))] == [
        part.strip() for part in marked.split("|")
    ]


@pytest.mark.parametrize("width", [12, 25, 40, 72])
def test_hard_wrapping_changes_no_boundary(width):
    text = "Mr. Reed sold the old farm to a Dutch couple in May. They paid $4.5 million. “Was it wise?” he asked."
    assert [s.split() for _, s in split(textwrap.fill(text, width))] == [s.split() for _, s in split(text)]


@given(PROSE)
def test_sentences_cover_the_text_at_their_offsets(text):
    found = split(text)
    assert all(text[offset : offset + len(sentence)] == sentence for offset, sentence in found)
    assert "".join("".join(sentence.split()) for _, sentence in found) == "".join(text.split())


@given(PROSE)
def test_boundaries_do_not_depend_on_buffering(text):
    whole = split(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(splitter, "_RESCAN", 0)
        assert split(text) == whole


def test_text_without_blank_lines_streams():
    lines = iter(["The cat sat down.\n"] * 100_000)
    next(splitter.split_sentences(lines))
    assert len(list(lines)) > 99_000


def test_endless_prose_is_cut_between_words():
    found = split("word after word\n" * 5_000)
    assert len(found) > 1
    assert all(len(text) <= splitter.MAX_SENTENCE and text.endswith("word") for _, text in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't, won't and cannot.", "I ca n't , wo n't and can not ."),
        ("She’s Ann’s “friend”—isn’t she?!", "She ’s Ann ’s “ friend ” — is n’t she ?!"),
        ("The dogs' bowls cost $1,200.50 (12%).", "The dogs ' bowls cost $ 1,200.50 ( 12 % ) ."),
        ("A long-range, non-profit e-mail", "A long - range , non-profit e-mail"),
        ("Mr. O'Neill of AT&T left the U.S. at 9:30.", "Mr. O'Neill of AT&T left the U.S. at 9:30 ."),
        (
            "Write to a.b@example.org or see https://example.org/a?b=1.",
            "Write to a.b@example.org or see https://example.org/a?b=1 .",
        ),
        ("`` Wait ... '' he said -- twice", "`` Wait ... '' he said -- twice"),
        ("We chose plan B.", "We chose plan B ."),
        ("cafe\u0301 👩\u200d🌾 ½kg", "cafe\u0301 👩\u200d🌾 ½kg"),
    ],
)
def test_tokens(text, expected):
    assert [token.text for token in tokenize(text)] == expected.split()


@given(PROSE)
def test_tokens_cover_the_text_at_their_offsets(text):
    tokens = tokenize(text)
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert "".join(token.text for token in tokens) == "".join(text.split())
