"""Confusion matrices drawn as one SVG picture."""

from collections.abc import Mapping
from html import escape

from srlkit.evaluation.confusion import Confusion
from srlkit.tables import printable

_MAX_LABELS = 30
_LEGEND = "rows are predicted, columns gold; shade is the share of the column"
_CELL = 26
_MARGIN = 24
_LETTER = 7.2


def as_svg(matrices: Mapping[str, Confusion]) -> str:
    panels, width, height = [], 640, 0
    for title, matrix in matrices.items():
        shapes, size = _panel(title.capitalize(), matrix)
        panels.append(f'<g transform="translate({_MARGIN} {height + _MARGIN})">{"".join(shapes)}</g>')
        width, height = max(width, size + 3 * _MARGIN), height + size + 3 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
        f'font-size="12"><rect width="100%" height="100%" fill="white"/>{"".join(panels)}</svg>\n'
    )


def _panel(title: str, matrix: Confusion) -> tuple[list[str], int]:
    labels = _most_confused(matrix)
    shown = f"the {len(labels)} most confused of {len(matrix.labels)}; " if labels != matrix.labels else ""
    edge = round(_LETTER * max(map(len, labels), default=0)) + _MARGIN
    shapes = [
        f'<text font-size="15" font-weight="bold">{title}</text>',
        f'<text y="18" fill="#555">{shown}{_LEGEND}</text>',
    ]
    for row, predicted in enumerate(labels):
        name, y = escape(printable(predicted)), edge + _MARGIN + row * _CELL
        shapes.append(f'<text x="{edge - 6}" y="{y + 17}" text-anchor="end">{name}</text>')
        shapes.append(
            f'<text transform="translate({edge + row * _CELL + 17} {edge + 18}) rotate(-90)">{name}</text>'
        )
        for column, gold in enumerate(labels):
            count, x = matrix.cells[predicted, gold], edge + column * _CELL
            depth = (count / matrix.gold_totals[gold]) ** 0.5 if count else 0.03
            colour = "#555" if not count else "#1f5fa8" if gold == predicted else "#c2410c"
            square = f'x="{x}" y="{y}" width="{_CELL - 1}" height="{_CELL - 1}"'
            shapes.append(f'<rect {square} fill="{colour}" fill-opacity="{depth:.2f}"/>')
            if count:
                ink = "white" if depth > 0.65 else "black"
                style = f'font-size="10" text-anchor="middle" fill="{ink}"'
                shapes.append(f'<text x="{x + 12}" y="{y + 16}" {style}>{count}</text>')
    return shapes, edge + len(labels) * _CELL


def _most_confused(matrix: Confusion) -> list[str]:
    if len(matrix.labels) <= _MAX_LABELS:
        return matrix.labels
    ranked = dict.fromkeys(
        [*(label for mistake in matrix.mistakes() for label in mistake[:2]), *matrix.labels]
    )
    chosen = list(ranked)[:_MAX_LABELS]
    return [label for label in matrix.labels if label in chosen]
