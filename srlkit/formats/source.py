"""A corpus file being imported, and the tally of what it holds that a record cannot."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from srlkit.errors import InputError, RecordError
from srlkit.formats.files import display_name, read_lines
from srlkit.records import Record
from srlkit.validation import check_record

Block = list[tuple[int, str]]


@dataclass
class Source:
    path: Path
    left_out: Counter[str]
    encoding: str = "utf-8"

    @property
    def name(self) -> str:
        """For ids, which should not change when the file is moved or compressed."""
        return Path(display_name(self.path)).name.removesuffix(".gz")

    def lines(self) -> Iterator[tuple[int, str]]:
        return read_lines(self.path, self.encoding)

    def blocks(self) -> Iterator[Block]:
        """The numbered lines of each sentence, where a token has a line and a blank line ends a sentence."""
        for blank, lines in groupby(self.lines(), key=lambda numbered: numbered[1].isspace()):
            if not blank:
                yield [(number, line.strip()) for number, line in lines]

    def error(self, line: int | None, problem: str) -> InputError:
        return InputError(display_name(self.path), line, problem)

    def checked(self, record: Record, line: int | None) -> Record:
        try:
            check_record(record)
        except RecordError as error:
            raise self.error(line, str(error)) from None
        return record
