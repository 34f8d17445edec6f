"""Everything that `eval` says, as text and as JSON."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from srlkit import __version__
from srlkit.evaluation.calibration import Outcome, expected_calibration_error
from srlkit.evaluation.confusion import Confusion
from srlkit.evaluation.counts import Counts
from srlkit.evaluation.metrics import METRICS, Result
from srlkit.evaluation.significance import RESAMPLES, paired_bootstrap
from srlkit.tables import align


class Provenance(NamedTuple):
    corpus: str
    split: str
    digest: str
    lexicon: str

    def signature(self, given: str = "", weighting: str = "") -> str:
        parts = {**self._asdict(), "given": given, "weighting": weighting, "version": __version__}
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value)


class Report:
    """Each section is added in both forms at once, so that they cannot disagree."""

    def __init__(self, beta: float = 1.0) -> None:
        self._beta = beta
        self._headings = [f"F{beta:g}", "Precision", "Recall", "Matched", "Predicted", "Gold"]
        self.sections: list[str] = []
        self.json: dict[str, object] = {}

    def add_scores(self, results: Mapping[str, Result], provenance: Provenance) -> None:
        rows, scores = [["Metric", "Given", "Weighting", *self._headings]], {}
        for name in filter(results.__contains__, METRICS):
            metric, result = METRICS[name], results[name]
            rows.append([metric.title, result.given, metric.weighting, *self._cells(result.total)])
            signature = provenance.signature(result.given, metric.weighting)
            scores[name] = self._fields(result.total) | {
                "sentences": len(result.sentences),
                "signature": signature,
            }
        self.sections.append(
            f"{align(rows, left=3)}\n{align([['Signature:', provenance.signature()]], left=2)}"
        )
        self.json["scores"] = scores

    def add_calibration(self, outcomes: Mapping[str, Sequence[Outcome]]) -> None:
        errors = {name: round(expected_calibration_error(own), 4) for name, own in outcomes.items() if own}
        if errors:
            listed = ", ".join(f"{name} {error:.3f}" for name, error in errors.items())
            self.sections.append(f"Expected calibration error: {listed}")
            self.json["calibration_error"] = errors

    def add_breakdown(self, kind: str, counts: Mapping[str, Counts]) -> None:
        rows = [
            [kind.capitalize(), *self._headings],
            *([label, *self._cells(c)] for label, c in counts.items()),
        ]
        self.sections.append(align(rows))
        self.json[f"by_{kind}"] = {label: self._fields(own) for label, own in counts.items()}

    def add_confusion(self, matrices: Mapping[str, Confusion], top: int, in_full: bool) -> None:
        self.sections += [
            matrix.as_text(name.capitalize(), top, in_full) for name, matrix in matrices.items()
        ]
        self.json["confusion"] = {name: matrix.as_json() for name, matrix in matrices.items()}

    def add_comparison(
        self, first: Mapping[str, Result], second: Mapping[str, Result], other: str, seed: int
    ) -> None:
        names = [name for name in METRICS if name in first and name in second and METRICS[name].comparable]
        found = {
            name: paired_bootstrap(first[name].sentences, second[name].sentences, seed) for name in names
        }
        rows = [["Metric", "F1", "Other's F1", "Difference", "95% interval", "p"]]
        for name, (ours, theirs, difference, low, high, p) in found.items():
            figures = (
                f"{ours:.2f}",
                f"{theirs:.2f}",
                f"{difference:+.2f}",
                f"{low:+.2f} to {high:+.2f}",
                f"{p:.4f}",
            )
            rows.append([METRICS[name].title, *figures])
        self.sections.append(f"Against {other}, by paired bootstrap ({RESAMPLES:,} resamples)\n{align(rows)}")
        self.json["comparison"] = {name: difference._asdict() for name, difference in found.items()}

    def _cells(self, counts: Counts) -> list[str]:
        shares = [f"{100 * share:.2f}" for share in (counts.f(self._beta), counts.precision, counts.recall)]
        return shares + [
            f"{n:.1f}".removesuffix(".0") for n in (counts.matched, counts.predicted, counts.gold)
        ]

    def _fields(self, counts: Counts) -> dict[str, object]:
        shares = {
            "f1": counts.f1,
            f"f{self._beta:g}": counts.f(self._beta),
            "precision": counts.precision,
            "recall": counts.recall,
        }
        totals = {"matched": counts.matched, "predicted": counts.predicted, "gold": counts.gold}
        return {name: round(100 * share, 4) for name, share in shares.items()} | {
            name: float(n) for name, n in totals.items()
        }
