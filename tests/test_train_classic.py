import json
import shutil
import zipfile
from pathlib import Path

import pytest
from support import LENAPE, SAMPLE, frame, jsonl, read, refused, roles_of, run, scores, srlkit, write

from srlkit.learners.bank import BankBuilder

pytestmark = pytest.mark.usefixtures("here")

BOTH = ["train-wsd", "train-srl"]


def member(archive, name):
    return json.loads(zipfile.ZipFile(archive).read(name))


@pytest.mark.parametrize("command", BOTH)
@pytest.mark.parametrize(
    ("records", "cause"), [([], "the corpus is empty"), ([{"text": "Hi."}], "no record has a frame")]
)
def test_nothing_to_train_on(command, records, cause):
    assert f"corpus.jsonl: there is no data to train on: {cause}" in refused(
        command, write("corpus.jsonl", records), "-o", "m"
    )
    assert not Path("m").exists()


@pytest.mark.parametrize("command", BOTH)
def test_dev_sentences_never_reach_training(command, sample):
    dev = write(
        "dev.jsonl", [{"text": record["text"].upper()} for record in read(sample / "train.jsonl")[:12]]
    )
    assert (
        "training on 140 sentences" in srlkit(command, sample / "train.jsonl", "--dev", dev, "-o", "m").stderr
    )


def test_training_is_repeatable_and_parses_a_raw_corpus_itself(classic):
    for command in BOTH:
        srlkit(command, SAMPLE / "train.jsonl", "-o", "m")
    assert all(file.read_bytes() == Path("m", file.name).read_bytes() for file in classic.iterdir())


def test_a_failed_run_leaves_the_earlier_model_whole(classic, sample, monkeypatch):
    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    shutil.copytree(classic, "m")
    monkeypatch.setattr("numpy.save", full_disk)
    assert "No space left" in refused(
        "train-srl", sample / "train.jsonl", "--granularity", "shared", "-o", "m"
    )
    assert {f.name: f.read_bytes() for f in Path("m").iterdir()} == {
        f.name: f.read_bytes() for f in classic.iterdir()
    }


def test_the_wrong_kind_of_model(classic):
    shutil.copytree(classic, "m")
    Path("m/wsd.npz").unlink()
    assert "wrong kind of model: it does argrec and arglab, not wsd" in refused(
        "wsd", "--model", "m", stdin=""
    )
    Path("m/srl.npz").rename("m/wsd.npz")
    assert "wrong kind of model: srl, not wsd" in refused("wsd", "--model", "m", stdin="")
    assert "no model here" in refused("parse", "--model", ".", stdin="")
    assert "do the same job" in refused("wsd", "--model", "m", "--model", classic, stdin="")


@pytest.mark.parametrize("file", ["wsd.npz", "srl.npz"])
@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_a_damaged_model(classic, file, damage):
    shutil.copytree(classic, "m")
    data = Path("m", file).read_bytes()
    Path("m", file).write_bytes(
        data[:-5000] if damage == "cut" else data[:-5000] + b"\xff" * 99 + data[-4901:]
    )
    assert f"{file}: this part of the model is damaged" in refused("parse", "--model", "m", stdin=LENAPE)


def test_granularity_is_set_for_each_step(sample):
    options = ["--argrec-granularity", "shared", "--arglab-granularity", "lemma"]
    srlkit("train-srl", sample / "train.jsonl", "-o", "m", *options)
    assert list(member("m/srl.npz", "argrec.json")) == ["*"]
    assert {"Motion", "Motion\tverb", "Motion\tverb\tgo", "*\tGoal"} <= member(
        "m/srl.npz", "arglab.json"
    ).keys()


def test_unseen_lemmas_and_frames_back_off(sample):
    srlkit("train-srl", sample / "train.jsonl", "--granularity", "lemma", "-o", "m")
    unseen_lemma, unseen_frame = run(
        "parse", "--model", "m", stdin="The wolf devoured the lamb. She pushed the cart into the barn."
    )
    assert roles_of(unseen_lemma, "Ingestion") == {"Ingestor": "The wolf", "Ingestibles": "the lamb"}
    text = "She put the cart into the barn."
    (unseen_frame,) = run(
        "arglab",
        "--model",
        "m",
        stdin=run(
            "argrec",
            "--model",
            "m",
            stdin=run("preprocess", stdin=[{"text": text, "frames": [frame(text, "put", "Placing")]}]),
        ),
    )
    assert roles_of(unseen_frame, "Placing") == {"Agent": "She", "Theme": "the cart", "Goal": "into the barn"}


def test_features_are_chosen_for_each_step(sample):
    srlkit(
        "train-srl",
        sample / "train.jsonl",
        "-o",
        "m",
        "--builtins",
        "father-pt,pt+relpos",
        "--arglab-builtins",
        "guide",
    )
    manifest = member("m/srl.npz", "model.json")
    assert manifest["argrec"]["features"]["names"] == ["father_pt", "pt+relpos"]
    assert len(manifest["arglab"]["features"]["names"]) == 25
    assert "Did you mean pt_path?" in refused("train-srl", "unread.jsonl", "-o", "m", "--builtins", "ptpath")


def test_binary_classifiers_are_for_three_or_more_senses(sample):
    srlkit("train-wsd", sample / "train.jsonl", "--binary", "-o", "m")
    groups = member("m/wsd.npz", "senses.json")
    assert {"go\tMotion", "go\tBecoming", "go\tCompatibility", "have"} <= groups.keys()
    assert groups["sell"][2] == {}


def test_a_word_unseen_in_training_gets_a_frame_of_its_own(classic):
    (record,) = run("parse", "--model", classic, "--targets", "lexicon", stdin="She sobbed and he strolled.")
    assert [found["lu"] for found in record["frames"]] == ["sob.v", "stroll.v"]


def test_training_on_predicted_frames_drops_impossible_roles(sample, monkeypatch):
    sizes, fit = [], BankBuilder.fit
    monkeypatch.setattr(
        BankBuilder,
        "fit",
        lambda self, name, learner, train, dev: (
            sizes.append((name, len(train[0]))) or fit(self, name, learner, train, dev)
        ),
    )
    message = srlkit("train-srl", sample / "train.jsonl", "--frames", "predicted", "-o", "m").stderr
    assert "roles that the predicted frame does not have" in message
    folds = [size for name, size in sizes if name == "sell"]
    assert sum(folds) == 4 * sum(
        record["frames"][0]["lu"] == "sell.v" for record in read(sample / "train.jsonl")
    )


def documents(topics):
    """Only the sentence before tells which frame "bank" has."""
    text, senses = (
        "We saw the bank.",
        {"Money talks.": "Businesses", "Rivers flow.": "Relational_natural_features"},
    )
    for number, topic in enumerate(topics):
        yield {"id": f"{number}a", "doc": number, "text": topic, "frames": [], "partial": True}
        yield {
            "id": f"{number}b",
            "doc": number,
            "text": text,
            "frames": [frame(text, "bank", senses[topic])],
            "partial": True,
        }


def chosen_frames(records, *options):
    return [
        f["frame"]
        for r in run("parse", "--model", "m", "--targets", "given", *options, stdin=records)
        for f in r["frames"]
    ]


def test_context_windows_cross_sentences():
    srlkit(
        "train-wsd",
        write("train.jsonl", documents(["Money talks.", "Rivers flow."] * 5)),
        "--context",
        8,
        "-o",
        "m",
    )
    assert chosen_frames(documents(["Rivers flow.", "Money talks."])) == [
        "Relational_natural_features",
        "Businesses",
    ]


def test_a_larger_corpus_supplies_the_context():
    train, test = (
        list(documents(["Money talks.", "Rivers flow."] * 5)),
        list(documents(["Rivers flow.", "Money talks."])),
    )
    srlkit(
        "train-wsd",
        write("some.jsonl", train[1::2]),
        "--context",
        8,
        "--context-corpus",
        write("all.jsonl", train),
        "-o",
        "m",
    )
    assert chosen_frames(test[1::2], "--context-corpus", write("all.jsonl", test)) == [
        "Relational_natural_features",
        "Businesses",
    ]


def test_frames_and_roles_of_ones_own():
    def record(who, what):
        text = f"{who} baked {what}."
        return {"text": text, "frames": [frame(text, "baked", "Oven_work", ("Baker", who), ("Baked", what))]}

    corpus = write(
        "own.jsonl", [record(who, what) for who in ("Ann", "The cook", "We") for what in ("bread", "a pie")]
    )
    for command in BOTH:
        srlkit(command, corpus, "-o", "m")
    (parsed,) = run("parse", "--model", "m", stdin="My aunt bakes scones.")
    assert roles_of(parsed, "Oven_work") == {"Baker": "My aunt", "Baked": "scones"}


def test_explain_shows_the_telling_features(classic):
    parsed = run("parse", "--model", classic, stdin="The boy sold a kite to his friend.")
    found = run("explain", "--model", classic, "--json", "--top", 8, stdin=parsed)
    (buyer,) = (decision for decision in found if decision["label"] == "Buyer")
    assert len(buyer["features"]) == 8
    assert any("to" in feature.split() and weight > 0 for feature, weight in buyer["features"])
    assert (
        '"to his friend" has the role Buyer'
        in srlkit("explain", "--model", classic, stdin=jsonl(parsed)).stdout
    )
    assert "no features to show" in refused("explain", stdin="")


def test_the_corpus_may_come_through_a_pipe(sample, classic):
    srlkit("train-srl", "-", "-o", "m", stdin=(sample / "train.jsonl").read_bytes())
    assert Path("m/srl.npz").read_bytes() == (classic / "srl.npz").read_bytes()


def test_targets_are_learned_from_fully_annotated_sentences():
    texts = [f"The {who} sold a {what}." for who in ("man", "king", "cook") for what in ("car", "house")]
    corpus = write(
        "full.jsonl", [{"text": text, "frames": [frame(text, "sold", "Commerce_sell")]} for text in texts]
    )
    srlkit("train-wsd", corpus, "-o", "m")
    (record,) = run("parse", "--model", "m", stdin="The queen sold a boat.")
    assert [found["target"]["text"] for found in record["frames"]] == ["sold"]


def test_frames_that_training_lacked_are_misses_and_roleless_ones_stay_bare():
    text = "Ann baked bread."
    baking, bare = frame(text, "baked", "Oven_work", ("Baker", "Ann")), frame(text, "bread", "Loaf")
    for command in BOTH:
        srlkit(command, write("train.jsonl", [{"text": text, "frames": [baking, bare]}] * 3), "-o", "m")
    assert roles_of(run("parse", "--model", "m", stdin=text)[0], "Loaf") == {}
    test = write(
        "test.jsonl", [{"text": text, "frames": [baking, frame(text, "Ann", "Unseen", ("Who", "Ann"))]}]
    )
    found = scores(test, "--model", "m")["arguments_exact"]
    assert (found["matched"], found["predicted"], found["gold"]) == (1, 1, 2)
