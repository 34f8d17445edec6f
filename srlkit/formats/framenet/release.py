"""The XML files of a FrameNet release, in a folder or a zip archive."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from srlkit.errors import InputError

Element = etree._Element
Location = Path | zipfile.Path


class Release:
    def __init__(self, path: Path) -> None:
        root: Location = zipfile.Path(path) if zipfile.is_zipfile(path) else path
        # An archive keeps the release one folder down.
        places = [root, *root.iterdir()] if root.is_dir() else []
        releases = [place for place in places if place.is_dir() and (place / "frame").is_dir()]
        if len(releases) != 1:
            raise InputError(
                path, None, "not one FrameNet release. Name the folder with frame/ and lu/ in it."
            )
        self._root = releases[0]
        self.name = self._root.name or path.resolve().stem
        self._parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_blank_text=True)  # type: ignore[arg-type]

    def files(self, folder: str) -> list[str]:
        place = self._root / folder
        names = [file.name for file in place.iterdir()] if place.is_dir() else []
        return [f"{folder}/{name}" for name in sorted(names) if name.endswith(".xml") and name[0] != "."]

    def has(self, file: str) -> bool:
        return (self._root / file).is_file()

    def parse(self, file: str) -> Element:
        place = self._root / file
        try:
            return etree.fromstring(place.read_bytes(), self._parser, base_url=str(place))
        except etree.XMLSyntaxError as error:
            raise InputError(place, error.lineno, f"malformed XML ({error.msg}). Fetch it again.") from None


def children(element: Element, name: str) -> Iterator[Element]:
    return element.iterchildren("{*}" + name)


def attribute(element: Element, name: str) -> str:
    if (value := element.get(name)) is None:
        raise fault(element, f"<{etree.QName(element).localname}> has no {name} attribute. Add it.")
    return value


def fault(element: Element, problem: str) -> InputError:
    return InputError(element.base, element.sourceline, problem)  # type: ignore[arg-type]
