import shutil
from pathlib import Path

import numpy as np
import pytest
from support import LENAPE, SAMPLE, read, refused, run, scores, srlkit, write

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
    found = scores(write("gold.jsonl", gold), "--model", tiny_neural)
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
