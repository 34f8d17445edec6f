import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import LENAPE, SAMPLE, read, refused, roles_of, run, scores, srlkit, write

from srlkit.decoding.spans import span_marginals

pytestmark = [pytest.mark.train, pytest.mark.usefixtures("here")]

RECIPE = """[train-neural]
encoder = "{encoder}"
batch-pieces = 400
corpora.sample.records = "{corpus}"
phases = [{{ passes.sample = 0.5 }}, {{ passes.sample = {passes} }}]
"""


@pytest.fixture
def train(sample, tiny_encoder):
    def command(*options, passes=0.5, status=0):
        Path("r.toml").write_text(
            RECIPE.format(encoder=tiny_encoder, corpus=sample / "train.jsonl", passes=passes)
        )
        return srlkit("train-neural", "--config", "r.toml", "-o", "m", *options, status=status)

    return command


def test_the_exported_model_has_learned_every_layer(tiny_neural, sample):
    gold = [
        {key: value for key, value in record.items() if key != "predicted"}
        for record in read(sample / "train.jsonl")
    ]
    found = scores(write("gold.jsonl", gold), "--model", tiny_neural, "--reparse")
    assert (
        min(found[name]["f1"] for name in ("upos", "lemmas", "las", "brackets", "frames", "arguments_exact"))
        > 70
    )


def test_an_interrupted_run_resumes(train, monkeypatch):
    from srlkit.training.trainer import Trainer

    taken, take = [], Trainer.take

    def take_until_the_second_phase(self, step, number):
        if step.phase and number not in taken:
            taken.append(number)
            raise KeyboardInterrupt
        take(self, step, number)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "take", take_until_the_second_phase)
        assert "left; loss" in train("--dev", SAMPLE / "test.jsonl", status=1).stderr
    assert not Path("m/model.json").exists()
    assert (
        "seed changed since this checkpoint"
        in train("--dev", SAMPLE / "test.jsonl", "--seed", 1, status=1).stderr
    )
    resumed = train("--dev", SAMPLE / "test.jsonl", passes=0.3)
    assert f"after step {taken[0]} of" in resumed.stderr
    assert "Arguments, weighted" in resumed.stdout


def test_each_phase_has_its_own_dropout(train, monkeypatch):
    from srlkit.training.losses import Objective

    seen, call = {}, Objective.__call__

    def spy(self, batch):
        seen[self._network.arguments.dropout.p, self.piece_dropout] = True
        return call(self, batch)

    monkeypatch.setattr(Objective, "__call__", spy)
    train(passes="0.2, dropout = 0.3, piece-dropout = 0.1")
    assert list(seen) == [(0.15, 0.03), (0.3, 0.1)]


def test_a_checkpoint_restores_weights_and_optimiser(train):
    from safetensors.torch import load_file

    train()
    encoder, state = Path("m/encoder.onnx").read_bytes(), load_file("m/checkpoint.safetensors")
    assert {key.partition("/")[0] for key in state} == {"weight", "step", "exp_avg", "exp_avg_sq"}
    assert "resuming" in train().stderr
    assert Path("m/encoder.onnx").read_bytes() == encoder


def test_held_out_text_is_removed(train, sample):
    assert "every sentence is held out" in train("--dev", sample / "train.jsonl", status=1).stderr


def test_bad_corpora_and_recipes():
    assert "no data to train on" in refused("train-neural", write("empty.jsonl", []), "-o", "m")
    Path("r.toml").write_text("[train-neural]\nbatch-size = 3")
    assert "unknown field `batch-size`" in refused(
        "train-neural", "empty.jsonl", "--config", "r.toml", "-o", "m"
    )


@pytest.mark.parametrize("file", ["encoder.onnx", "tokenizer.json", "model.json", "lexicon.json"])
def test_a_damaged_model(tiny_neural, file):
    shutil.copytree(tiny_neural, "m", ignore=shutil.ignore_patterns("checkpoint*"))
    Path("m", file).write_bytes(Path("m", file).read_bytes()[:100])
    assert f"{file}: this part of the model is damaged" in refused("parse", "--model", "m", stdin=LENAPE)


def test_the_fused_int8_encoder_follows_the_network(tiny_encoder, here):
    import torch

    from srlkit.lexicon import FrameEntry, Lexicon
    from srlkit.models.neural.graphs import Graphs
    from srlkit.training.corpora import collect_labels
    from srlkit.training.export import export_graphs
    from srlkit.training.network.parser import Network
    from srlkit.training.pretrained import load_pretrained

    pretrained, splitter = load_pretrained(str(tiny_encoder))
    network = Network(
        pretrained, collect_labels([]), Lexicon("", {"F": FrameEntry({"R": "Core"}, {})})
    ).eval()
    export_graphs(network, here)
    inputs = [array[None] for array in splitter.split(["The", "farmer", "sold", "a", "van"])[:2]]
    expected = network.encoder(*map(torch.from_numpy, inputs)).detach().numpy()
    assert np.abs(Graphs(here).run("encoder", *inputs)[0] - expected).mean() < 0.05 * np.abs(expected).mean()


def test_training_and_prediction_agree_on_span_probabilities():
    import torch

    from srlkit.training.losses import log_partition

    spans = torch.randn(1, 8, 8, generator=torch.manual_seed(0), requires_grad=True)
    log_partition(spans, torch.tensor([6])).backward()
    weights = np.pad(
        np.triu(np.exp(spans.detach().numpy()[:, :6, :6], dtype=float)), ((0, 0), (0, 1), (1, 0))
    )
    assert spans.grad[0, :6, :6].numpy() == pytest.approx(span_marginals(weights)[0, :6, 1:], abs=1e-5)


def test_int8_products_follow_float_ones():
    import torch

    from srlkit.training.int8 import use_int8_products

    torch.manual_seed(0)
    layer, inputs, errors = (
        torch.nn.Linear(128, 160),
        torch.randn(50, 128, requires_grad=True),
        torch.randn(50, 160),
    )

    def results():
        outputs = layer(inputs)
        return outputs, *torch.autograd.grad(
            outputs, (inputs, layer.weight), errors * torch.logspace(-3, 0, 50)[:, None]
        )

    exact = results()
    use_int8_products(layer)
    assert all(0 < (a - b).norm() / a.norm() < 0.03 for a, b in zip(exact, results()))


def test_layers_that_a_model_never_learned_come_from_the_bundled_one(tiny_encoder):
    srlkit("train-neural", SAMPLE / "test.jsonl", "--encoder", tiny_encoder, "--epochs", 1, "-o", "m")
    assert run("preprocess", "--model", "m", stdin=LENAPE) == run("preprocess", stdin=LENAPE)
    assert "sold" in [f["target"]["text"] for f in run("parse", "--model", "m", stdin=LENAPE)[0]["frames"]]


def invented(count, seed):
    """Sentences for a frame that FrameNet lacks, as a spreadsheet's rows."""
    chance, rows = random.Random(seed), ["sentence,target,frame,role,role_text"]
    for _ in range(count):
        who = chance.choice(["Kim", "The mayor", "My aunt", "Our rivals", "A pupil", "They"])
        what = chance.choice(["the recipe", "her name", "cheap flights", "the answer", "old friends"])
        verb, when = chance.choice(["googled", "will google"]), chance.choice(["", " at home", " in May"])
        start = f"{who} {verb} {what}{when}.,{verb.split()[-1]},Web_search"
        rows += [f"{start},Searcher,{who}", f"{start},Query,{what}"]
    Path("rows.csv").write_text("\n".join(rows))
    return write(f"{seed}.jsonl", run("import", "rows.csv"))


def test_fine_tuning_learns_a_new_frame_and_keeps_the_old():
    before = scores(SAMPLE / "test.jsonl", "--model", "bundled")
    assert "Web_search" in srlkit("train-neural", invented(60, 0), "--from", "bundled", "-o", "m").stderr
    new, old = run("parse", "--model", "m", stdin=f"The nurse googled his symptoms. {LENAPE}")
    assert roles_of(new, "Web_search") == {"Searcher": "The nurse", "Query": "his symptoms"}
    assert roles_of(old, "Commerce_sell").keys() == {"Seller", "Goods", "Buyer", "Time"}
    after = scores(SAMPLE / "test.jsonl", "--model", "m")
    assert all(after[name]["f1"] > before[name]["f1"] - 5 for name in ("frames", "arguments_exact"))


def test_weights_come_back_from_the_graphs(tiny_neural):
    from safetensors.torch import load_file

    from srlkit.training.fine_tuning import BaseModel
    from srlkit.training.network.parser import Network

    base, trained = BaseModel(tiny_neural), load_file(tiny_neural / "checkpoint.safetensors")
    network = Network(base.encoder(), base.labels, base.model.lexicon)
    base.load_into(network, base.model.lexicon)
    compared = [
        (weight, trained[f"weight/{name}"])
        for name, weight in network.named_parameters()
        if weight.requires_grad and not any(part in name for part in ("pooler", "exemplar", ".roles."))
    ]
    assert len(compared) > 50
    assert all((found - exact).abs().max() <= 0.03 * exact.abs().max() + 1e-3 for found, exact in compared)


def test_fine_tuning_refuses_what_it_cannot_do(tiny_neural):
    train = "train-neural", SAMPLE / "test.jsonl", "--from"
    assert "no neural model here" in refused(*train, ".", "-o", "m")
    assert "its own encoder" in refused(*train, "bundled", "--encoder", "x", "-o", "m")
    assert "would overwrite" in refused(*train, tiny_neural, "-o", tiny_neural)


def test_the_lexicon_comes_from_the_corpus(tiny_encoder):
    srlkit("train-neural", invented(20, 0), "--encoder", tiny_encoder, "--epochs", 1, "-o", "m")
    (record,) = run("parse", "--model", "m", stdin="Kim googles the van and sells it.")
    assert [own["frame"] for own in record["frames"]] == ["Web_search"]
