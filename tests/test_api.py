from itertools import count, islice

import pytest
from support import LENAPE, srlkit

import srlkit as api


@pytest.fixture(scope="module")
def parser():
    return api.load()


def test_the_api_gives_what_the_command_gives(parser, here):
    text = f"{LENAPE} Bo ate."
    assert api.write_records(parser.parse(text, name="stdin"), "a.jsonl.gz") == 2
    srlkit("parse", "-o", "b.jsonl", stdin=text)
    assert list(api.read_records("a.jsonl.gz")) == list(api.read_records(here / "b.jsonl"))


def test_streams_are_lazy_and_take_texts_or_records(parser):
    endless = (f"We sold {number} figs. They ate." for number in count())
    assert [record.id for record in islice(parser.stream(endless), 3)] == ["1:1", "1:2", "2:1"]
    (record,) = parser.stream([api.Record(id="mine", text=LENAPE, meta={"year": 1626})])
    assert (record.id, record.meta, record.frames[0].frame) == ("mine:1", {"year": 1626}, "Commerce_sell")


def test_ones_own_targets(parser):
    first, second = parser.parse(
        "Bo sold a kite. Al gave it up and sold figs.", targets=["sold", (10, 14), [(19, 23), (27, 29)]]
    )
    assert [frame.target.text for frame in first.frames + second.frames] == [
        "sold",
        "kite",
        "gave up",
        "sold",
    ]
    assert second.frames[0].lu == "give up.v"
    assert second.frames[1].arguments


@pytest.mark.parametrize(
    ("target", "cause"), [("bought", "not in the text"), ((3, 99), "not within one sentence"), ("", "empty")]
)
def test_targets_that_are_not_there(parser, target, cause):
    with pytest.raises(api.SrlkitError, match=cause):
        parser.parse("Bo sold a kite.", targets=[target])


def test_misuse_is_named(parser):
    with pytest.raises(ValueError, match="'all' is not one of"):
        api.load(candidates="all")
    with pytest.raises(TypeError, match="got float"):
        list(parser.stream([float("nan")]))
    with pytest.raises(api.SrlkitError, match="no such folder"):
        api.load("nowhere")


def test_top_frames_and_threshold():
    text = "She dropped the case after prices ran high."
    (every,) = api.load(top_frames=3).parse(text)
    dropped = every.frames[0]
    assert len(dropped.alternatives) == 2
    assert dropped.score >= dropped.alternatives[0].score >= dropped.alternatives[1].score
    assert dropped.score + sum(other.score for other in dropped.alternatives) <= 1.001

    def decisions(record, least=0.0):
        frames = [frame for frame in record.frames if frame.score >= least]
        return [frame.frame for frame in frames] + [
            a.text for frame in frames for a in frame.arguments if a.score >= least
        ]

    (sure,) = api.load(threshold=0.8).parse(text)
    assert all(frame.score >= 0.8 and all(a.score >= 0.8 for a in frame.arguments) for frame in sure.frames)
    assert 0 < len(decisions(sure)) < len(decisions(every))


def test_a_sentence_draws_itself_in_a_notebook(parser):
    drawing = parser.parse(LENAPE)[0]._repr_html_()
    assert "<svg" in drawing
    assert "Commerce_sell" in drawing
