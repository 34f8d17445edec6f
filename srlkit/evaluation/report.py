"""Signed scores, as a table or as JSON."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from srlkit import __version__
from srlkit.evaluation.counts import Counts
from srlkit.evaluation.metrics import METRICS, Result


class Provenance(NamedTuple):
    corpus: str
    split: str
    digest: str
    lexicon: str

    def signature(self, given: str = "", weighting: str = "") -> str:
        parts = {**self._asdict(), "given": given, "weighting": weighting, "version": __version__}
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value)


def as_json(results: Mapping[str, Result], provenance: Provenance) -> dict[str, dict[str, object]]:
    scores: dict[str, dict[str, object]] = {}
    for name in filter(results.__contains__, METRICS):
        result, total = results[name], results[name].total
        scores[name] = {
            "f1": _percent(total.f1),
            "precision": _percent(total.precision),
            "recall": _percent(total.recall),
            "matched": total.matched,
            "predicted": total.predicted,
            "gold": total.gold,
            "sentences": len(result.sentences),
            "signature": provenance.signature(result.given, METRICS[name].weighting),
        }
    return scores


def as_table(results: Mapping[str, Result], provenance: Provenance) -> str:
    rows = [["Metric", "Given", "Weighting", *COUNT_HEADINGS]]
    for name in filter(results.__contains__, METRICS):
        metric, result = METRICS[name], results[name]
        rows.append([metric.title, result.given, metric.weighting, *count_cells(result.total)])
    return f"{align(rows, left=3)}\n\nSignature: {provenance.signature()}"


COUNT_HEADINGS = ("F1", "Precision", "Recall", "Matched", "Predicted", "Gold")


def count_cells(counts: Counts) -> list[str]:
    shares = [f"{100 * share:.2f}" for share in (counts.f1, counts.precision, counts.recall)]
    return shares + [
        f"{count:.1f}".removesuffix(".0") for count in (counts.matched, counts.predicted, counts.gold)
    ]


def align(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Columns of text: the first few flush left, the rest flush right."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join(
        "  ".join(
            cell.ljust(w) if place < left else cell.rjust(w)
            for place, (cell, w) in enumerate(zip(row, widths))
        ).rstrip()
        for row in rows
    )


def _percent(share: float) -> float:
    return round(100 * share, 4)
