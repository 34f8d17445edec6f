"""Corpora from NLTK's data collection. This is the only module that downloads a corpus."""

import io
from pathlib import Path

from srlkit.errors import SrlkitError


def find_corpus(name: str, folder: Path | None = None) -> Path | None:
    """A copy in `folder`, in NLTK_DATA or in NLTK's usual places, unpacked or not."""
    import nltk.data

    # NLTK's own lookup refuses hard-linked and group-writable files, as conda installs them.
    roots = [*([folder] if folder else []), *map(Path, nltk.data.path)]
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
