"""Corpora from NLTK's data collection. This is the only module that downloads a corpus."""

import io
import os
import sys
from pathlib import Path

from srlkit.errors import SrlkitError


def usual_places() -> list[Path]:
    """Where NLTK keeps data, in its order. Importing NLTK to ask would take seconds."""
    named = [*filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep)), "~/nltk_data"]
    parents: list[str | Path] = [Path(sys.prefix, part) for part in ("", "share", "lib")]
    if os.name == "nt":
        parents += [os.environ.get("APPDATA", "C:/"), "C:/", "D:/", "E:/"]
    else:
        parents += ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    # Path.expanduser would raise for a user who has no home, as under some schedulers.
    return [*map(Path, map(os.path.expanduser, named)), *(Path(parent, "nltk_data") for parent in parents)]


def find_corpus(name: str, folder: Path | None = None) -> Path | None:
    """A copy in `folder`, in NLTK_DATA or in NLTK's usual places, unpacked or not."""
    # NLTK's own lookup refuses hard-linked and group-writable files, as conda installs them.
    roots = [*([folder] if folder else []), *usual_places()]
    places = (
        place / file for root in roots for place in (root / "corpora", root) for file in (name, f"{name}.zip")
    )
    return next((place for place in places if place.exists()), None)


def download_corpus(name: str, folder: Path | None = None) -> Path:
    import nltk

    messages = io.StringIO()
    destination = str(folder) if folder else None
    if nltk.download(name, download_dir=destination, print_error_to=messages) and (
        place := find_corpus(name, folder)
    ):
        return place
    cause = " ".join(messages.getvalue().replace("[nltk_data]", "").split())
    raise SrlkitError(f"cannot download {name}: {cause}. Check the network, or point NLTK_DATA at a copy.")
