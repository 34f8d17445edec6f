import shutil
from importlib.util import find_spec

import pytest
from hypothesis import settings
from support import SAMPLE, srlkit

from srlkit.formats.fetch import find_corpus

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

AVAILABLE = {
    "browser": lambda: find_spec("playwright") and shutil.which("chromium"),
    "cluster": lambda: find_spec("distributed"),
    "web": lambda: find_spec("starlette") and find_spec("uvicorn"),
    "corpus": lambda: find_corpus("framenet_v17"),
    "stanza": lambda: find_spec("stanza"),
    "train": lambda: all(map(find_spec, ["torch", "transformers", "onnx", "numba"])),
}


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail the tests whose corpus or extra is missing"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for marker, available in AVAILABLE.items():
        if item.get_closest_marker(marker) and not available():
            (pytest.fail if item.config.getoption("--no-skips") else pytest.skip)(f"needs: {marker}")


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_checkouts_config(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("cwd"))
        yield


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A folder with the sample corpus, preprocessed."""
    folder = tmp_path_factory.mktemp("sample")
    for part in ("train.jsonl", "test.jsonl"):
        srlkit("preprocess", SAMPLE / part, "-o", folder / part)
    return folder


@pytest.fixture(scope="session")
def classic(sample, tmp_path_factory):
    """A folder with both feature-based models, trained on the sample with default settings."""
    folder = tmp_path_factory.mktemp("classic")
    for command in ("train-wsd", "train-srl"):
        srlkit(command, sample / "train.jsonl", "-o", folder)
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from tiny_encoder import write_encoder

    return write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def tiny_neural(sample, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("neural")
    recipe = folder / "recipe.toml"
    recipe.write_text(
        "[train-neural]\nbatch-pieces = 400\nwarmup-steps = 5\nencoder-rate = 2e-3\nhead-rate = 4e-3\n"
    )
    arguments = ["--config", recipe, "--encoder", tiny_encoder, "--epochs", 25, "--device", "cpu"]
    srlkit("train-neural", sample / "train.jsonl", "-o", folder, *arguments)
    return folder


@pytest.fixture(scope="session")
def framenet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("framenet")
    srlkit("import", "--format", "framenet", "framenet_v17", "-o", folder)
    return folder
