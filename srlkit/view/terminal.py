"""Frames and roles as coloured text. Brackets and stars carry the same facts where there is no colour."""

from collections.abc import Iterator
from itertools import cycle

from click import style

from srlkit.tables import printable
from srlkit.view.readings import Analysed, Reading

_ROLE_COLOURS = ("cyan", "green", "yellow", "magenta", "blue")
_SIDE_MARKS = {"": " ", "gold": "-", "predicted": "+"}


def as_lines(sentence: Analysed) -> Iterator[str]:
    record = sentence.record
    name = "" if record.id is None else style(printable(str(record.id)), dim=True) + "  "
    yield name + printable(record.text)
    if record.error is not None:
        yield style(f"  failed: {printable(record.error)}", fg="red")
    width = max((len(reading.name) for reading in sentence.readings), default=0)
    for reading in sentence.readings:
        frame = style(reading.name.ljust(width), bold=True, fg="red" if reading.frame_differs else None)
        score = "    " if reading.frame.score is None else style(f"{reading.frame.score:.2f}", dim=True)
        yield f"{_SIDE_MARKS[reading.side]} {frame} {score}  {''.join(_marked(reading))}"
        if others := reading.frame.alternatives:
            yield style(
                "    or " + ", ".join(f"{printable(o.frame)} {o.score:.2f}" for o in others), dim=True
            )
    yield ""


def _marked(reading: Reading) -> Iterator[str]:
    palette = cycle(_ROLE_COLOURS)
    colours: dict[str, str] = {}
    for stretch in reading.stretches():
        if stretch.role and stretch.role not in colours:
            colours[stretch.role] = next(palette)
        colour = "red" if stretch.differs else colours.get(stretch.role)
        text = "".join(
            style(f"*{part}*", fg=colour, bold=True) if is_target else style(part, fg=colour, dim=not colour)
            for part, is_target in stretch.parts
        )
        label = style(f"[{'!' * stretch.differs}{stretch.role} ", fg=colour, bold=True)
        yield label + text + style("]", fg=colour, bold=True) if stretch.role else text
