"""Confusion matrices. As in the Shalmaneser guide, rows are predicted labels and columns are gold."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping

from srlkit.evaluation.decisions import NONE, Decision
from srlkit.formats.spreadsheet import as_text
from srlkit.tables import align

_FITS_A_TERMINAL = 16


class Confusion:
    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.cells = Counter((decision.predicted, decision.gold) for decision in decisions)
        self.gold_totals = Counter(gold for _, gold in self.cells.elements())
        labels = {label for cell in self.cells for label in cell}
        self.labels = sorted(labels, key=lambda label: (label == NONE, -self.gold_totals[label], label))

    @property
    def accuracy(self) -> float:
        return sum(self.cells[label, label] for label in self.labels) / (self.cells.total() or 1)

    def mistakes(self) -> list[tuple[str, str, int]]:
        """Predicted label, gold label and count, the commonest first."""
        wrong = (
            (predicted, gold, count) for (predicted, gold), count in self.cells.items() if predicted != gold
        )
        return sorted(wrong, key=lambda mistake: (-mistake[2], mistake))

    def as_text(self, title: str, top: int, in_full: bool) -> str:
        heading = f"{title}: {self.cells.total():,} decisions, {100 * self.accuracy:.1f}% right"
        if not self.cells:
            return f"{title}: no decisions"
        if in_full or len(self.labels) <= _FITS_A_TERMINAL:
            return f"{heading}\n{self._grid()}"
        rows = [["Predicted", "Gold", "Count", "Share of gold"]]
        # Missed and spurious items outnumber any one confusion, and would crowd the others out.
        confused = [mistake for mistake in self.mistakes() if NONE not in mistake[:2]][:top]
        unmatched = [mistake for mistake in self.mistakes() if NONE in mistake[:2]][: max(1, top // 3)]
        for predicted, gold, count in confused + unmatched:
            rows.append([predicted, gold, str(count), f"{100 * count / self.gold_totals[gold]:.0f}%"])
        return f"{heading}; the worst confusions among {len(self.labels):,} labels\n{align(rows, left=2)}"

    def as_json(self) -> dict[str, object]:
        cells = [{"predicted": p, "gold": g, "count": count} for (p, g), count in self.cells.most_common()]
        return {"labels": self.labels, "accuracy": round(100 * self.accuracy, 4), "cells": cells}

    def _grid(self) -> str:
        """Columns are headed by the rows' numbers, since names would not fit."""
        width = len(str(len(self.labels)))
        rows = [["Predicted \\ gold", *(f"({number})" for number in range(1, len(self.labels) + 1))]]
        for number, predicted in enumerate(self.labels, 1):
            counts = (str(self.cells[predicted, gold] or ".") for gold in self.labels)
            rows.append([f"({number:>{width}}) {predicted}", *counts])
        return align(rows)


def as_csv(matrices: Mapping[str, Confusion]) -> str:
    """A row for each cell that is not empty, which pivots to a matrix and stays small."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["matrix", "predicted", "gold", "count"])
    for name, matrix in matrices.items():
        writer.writerows(
            [name, as_text(p), as_text(g), count] for (p, g), count in matrix.cells.most_common()
        )
    return text.getvalue()
