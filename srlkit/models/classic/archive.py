"""A feature-based model as one npz file, so that saving it is atomic. It holds arrays and JSON only."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from srlkit.formats.files import open_output
from srlkit.learners.bank import Bank, Entry
from srlkit.learners.examples import Arrays
from srlkit.models.folder import MANIFEST_FILE, Manifest, check_format, damaged

Content = TypeVar("Content")


def write_archive(
    path: Path, documents: Mapping[str, object], banks: Mapping[str, Bank], arrays: Arrays | None = None
) -> None:
    indexes = {f"{name}.json": bank.entries for name, bank in banks.items()}
    parts = {f"{name}.{part}": array for name, bank in banks.items() for part, array in bank.arrays.items()}
    with open_output(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        # A bare ZipInfo has a fixed date, so equal models are equal files.
        for name, content in {**documents, **indexes}.items():
            archive.writestr(zipfile.ZipInfo(name), msgspec.json.encode(content))
        for name, array in (parts | (arrays or {})).items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def update_manifest(path: Path, changes: Mapping[str, object]) -> None:
    with open_output(path) as stream, zipfile.ZipFile(path) as old, zipfile.ZipFile(stream, "w") as new:
        for member in old.infolist():
            content = old.read(member)
            if member.filename == MANIFEST_FILE:
                content = msgspec.json.encode(msgspec.json.decode(content) | changes)
            new.writestr(member, content)


class Archive:
    def __init__(self, path: Path, kind: str) -> None:
        self._path = path
        try:
            # Kept open, so that retraining during a run cannot mix two models' parts.
            self._file = zipfile.ZipFile(path)
        except _FAULTS as error:
            raise damaged(path, error) from None
        check_format(path, self.read(MANIFEST_FILE, Manifest), kind)

    def read(self, name: str, shape: type[Content]) -> Content:
        try:
            return msgspec.json.decode(self._file.read(name), type=shape)
        except _FAULTS as error:
            raise damaged(self._path, error) from None

    def bank(self, name: str) -> Bank:
        entries = self.read(f"{name}.json", dict[str, Entry])
        parts = {part for entry in entries.values() for part in entry.arrays}
        return Bank(entries, {part: self.array(f"{name}.{part}") for part in parts})

    def array(self, name: str) -> NDArray[Any]:
        try:
            return np.lib.format.read_array(self._file.open(f"{name}.npy"))
        except _FAULTS as error:
            raise damaged(self._path, error) from None


_FAULTS = (zipfile.BadZipFile, KeyError, ValueError, EOFError, NotImplementedError, msgspec.DecodeError)
