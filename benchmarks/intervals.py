"""The bundled model's scores, each with its 95% bootstrap interval over sentences.

Usage: python benchmarks/intervals.py GOLD
"""

import sys
from pathlib import Path

from commands import print_heading, print_row

from srlkit.assessment import Assessment
from srlkit.evaluation.counts import Counts
from srlkit.evaluation.metrics import METRICS
from srlkit.evaluation.significance import paired_bootstrap
from srlkit.pipeline import Pipeline
from srlkit.settings import Settings


def main(gold: Path) -> None:
    pipeline = Pipeline(Settings())
    print_heading("Metric", "F1", "95% interval")
    for name, result in Assessment(gold, None, pipeline).of_model(pipeline).results.items():
        # A score is its lead over a system that gets nothing right.
        lead = paired_bootstrap(result.sentences, [Counts(0, 0, 0)] * len(result.sentences))
        print_row(METRICS[name].title, f"{lead.first:.1f}", f"{lead.low:.1f} to {lead.high:.1f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
