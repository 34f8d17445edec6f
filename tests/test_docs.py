"""Every example in the README and the docs, run in a copy of the checkout's configs and sample."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import ROOT, SAMPLE, run, srlkit

from srlkit.features import catalog
from srlkit.training.recipe import resolve_recipe

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- needs: (\w+) -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples():
    """A page's blocks build on each other, so they run together, grouped by what they need."""
    for page in PAGES:
        blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
        for needs in dict.fromkeys(needs for needs, _, _ in blocks):
            own = [(language, code) for need, language, code in blocks if need == needs]
            yield pytest.param(
                own, id=f"{page.stem}-{needs}", marks=[getattr(pytest.mark, needs)] if needs else []
            )


ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "SLURM_ARRAY_TASK_ID": "1",
}


def shell(script):
    # These two lines are how the tests themselves came to be running.
    script = re.sub(r"^(pip install|pytest).*\n", "", script, flags=re.MULTILINE)
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize("blocks", list(examples()))
def test_examples(blocks, here):
    shutil.copytree(ROOT / "configs", "configs")
    shutil.copytree(SAMPLE, "data/sample")
    program = printed = ""
    for language, code in blocks:
        Path("example").write_text(code, encoding="utf-8")
        match language:
            case "sh" | "slurm":
                printed = shell(code)
            case "text":
                assert re.sub(r"\d\.\d\d", "", code).strip() in re.sub(r"\d\.\d\d", "", printed)
            case "python":
                program += code
                subprocess.run([sys.executable, "-c", program], env=ENVIRONMENT, check=True)
            case "json":
                assert run("arglab", stdin=[json.loads(code)])
            case "fdl":
                assert run("features", "example", stdin=run("parse", stdin="We sold the old van in 1999."))
            case "featlets":
                Path("example").rename("example.featlets")
                assert run("features", "example.featlets", stdin=run("parse", stdin="We sold the old van."))
            case "toml" if "[train-neural]" in code:
                assert resolve_recipe(
                    Path("example"), tomllib.loads(code)["train-neural"], None, None, None
                ).phases
            case "toml":
                srlkit("parse", "--config", "example", stdin="Hi.")
            case _:
                pytest.fail(f"no way to run a {language!r} block")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_every_built_in_feature_is_documented():
    page = (ROOT / "docs/classifiers.md").read_text(encoding="utf-8")
    assert [name for name in catalog.BUILT_IN if f"`{name}`" not in page] == []
