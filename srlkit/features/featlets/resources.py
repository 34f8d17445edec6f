"""The optional resources that featlets read: WordNet, and Brown clusters."""

import zipfile
from functools import cache
from pathlib import Path

import msgspec

from srlkit.errors import InputError, SrlkitError
from srlkit.formats.fetch import find_corpus
from srlkit.formats.files import read_lines

Clusters = dict[str, str]
"""Each word's path from the top of the hierarchy, in 0s and 1s."""


@cache
def first_synsets() -> dict[tuple[str, str], str]:
    """The first sense of each lemma, by WordNet's name for its part of speech."""
    if (place := find_corpus("wordnet")) is None:
        raise SrlkitError("the WnSynset featlet needs WordNet. Run `srlkit data fetch wordnet`.")
    folder = zipfile.Path(place, "wordnet/") if place.is_file() else place
    synsets = {}
    for part in ("noun", "verb", "adj", "adv"):
        for line in (folder / f"index.{part}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                lemma, letter, senses, *rest = line.split()
                synsets[part, lemma] = f"{rest[-int(senses)]}-{letter}"
    return synsets


def read_clusters(path: Path) -> Clusters:
    """From a `paths` file of Liang's program, or spaCy's JSON table, whose first branch is the lowest bit."""
    if ".json" in path.name.lower():
        try:
            table = msgspec.json.decode("".join(line for _, line in read_lines(path)), type=dict[str, int])
        except msgspec.DecodeError as error:
            raise InputError(
                path, None, f"not a table of clusters ({error}). Map words to numbers."
            ) from None
        return {word: f"{number:016b}"[::-1] for word, number in table.items() if number}
    clusters = {}
    for number, line in read_lines(path):
        if cells := line.split():
            if len(cells) < 2 or cells[0].strip("01"):
                raise InputError(
                    path, number, "expected a cluster in 0s and 1s, then a word. Correct the line."
                )
            clusters[cells[1]] = cells[0]
    return clusters
