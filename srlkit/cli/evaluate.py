"""`eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srlkit.cli import options
from srlkit.cli.config import config_option

if TYPE_CHECKING:
    from srlkit.assessment import System
    from srlkit.evaluation.confusion import Confusion
    from srlkit.evaluation.report import Report


@click.command("eval")
@click.argument("gold", type=options.PATH, required=False)
@click.argument("predicted", type=options.PATH, required=False)
@options.model
@options.parser
@click.option("--reparse", is_flag=True, help="Parse GOLD anew, even if its frames come with a parse.")
@click.option(
    "--targets", type=click.Choice(["model", "lexicon"]), default="model", help="What finds targets."
)
@options.context_corpus
@options.candidates
@options.lexicon("Says which roles are Core.  [default: lexicon.json beside GOLD, else the model's]")
@click.option(
    "--given",
    type=click.Choice(["tokens", "targets", "targets+lu", "targets+frames"]),
    help="What PREDICTED's system was given, for the signature.  [default: inferred]",
)
@click.option(
    "--train", type=options.PATH, metavar="FILE", help="Add the baselines that this training set gives."
)
@click.option("--by", type=click.Choice(["frame", "role"]), multiple=True, help="Add a score for each label.")
@click.option(
    "--beta", type=click.FloatRange(0, 100, min_open=True), default=1.0, help="F-beta; 2 favours recall."
)
@click.option("--confusion-matrix", is_flag=True, help="Add the confusions among frames and among roles.")
@click.option("--lemma", metavar="WORD", help="Show this word's confusion matrices in full.")
@click.option("--frame", metavar="NAME", help="Show this frame's confusion matrices in full.")
@click.option("--top", type=click.IntRange(1), default=15, help="How many confusions a large matrix lists.")
@click.option("--csv", type=options.PATH, metavar="FILE", help="Write the confusion matrices as CSV.")
@click.option("--heat-map", type=options.PATH, metavar="FILE.svg", help="Draw the confusion matrices.")
@click.option(
    "--compare", type=options.PATH, help="Other predictions, or another model, to test the difference from."
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Seeds the bootstrap.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@options.output
@config_option
def evaluate(gold: Path | None, predicted: Path | None, compare: Path | None, **chosen: Any) -> None:
    """Score predictions, or a model, against gold records.

    Without PREDICTED the model predicts first, and is given for each metric what papers give.
    """
    _check_usage(gold, predicted, compare, chosen["heat_map"])
    from dataclasses import replace

    from srlkit.assessment import Assessment
    from srlkit.evaluation.baselines import baselines
    from srlkit.evaluation.calibration import frame_outcomes, role_outcomes
    from srlkit.evaluation.report import Report
    from srlkit.formats.files import write_json, write_text
    from srlkit.formats.jsonl import read_records
    from srlkit.pipeline import Pipeline

    settings = options.pipeline_settings(chosen)
    if predicted is not None and not options.was_typed("model"):
        settings = replace(settings, model=())
    pipeline = Pipeline(settings)
    assessment = Assessment(gold or Path(), chosen["lexicon"], pipeline, chosen["reparse"])
    if predicted is None:
        options.say(f"scoring on {gold}; {options.models_used(pipeline)}")
        system = assessment.of_model(pipeline)
    else:
        system = assessment.of_file(predicted, chosen["given"])

    report = Report(chosen["beta"])
    train = chosen["train"] and list(read_records(chosen["train"]))
    report.add_scores(system.results | baselines(assessment.records, train), assessment.provenance)
    report.add_calibration(
        {"frames": frame_outcomes(system.frame_pairs), "roles": role_outcomes(system.role_pairs)}
    )
    _add_details(report, system, chosen)
    if compare is not None:
        other = (
            assessment.of_file(compare)
            if predicted
            else assessment.of_model(Pipeline(replace(settings, model=[compare])))
        )
        report.add_comparison(system.results, other.results, str(compare), chosen["seed"])
    if chosen["as_json"]:
        write_json(chosen["output"], report.json, readable=True)
    else:
        write_text(chosen["output"], "\n\n".join(report.sections) + "\n")


def _check_usage(
    gold: Path | None, predicted: Path | None, compare: Path | None, heat_map: Path | None
) -> None:
    if gold is None:
        raise click.UsageError("pass the gold records, as in: srlkit eval test.jsonl predicted.jsonl")
    if compare is not None and compare.exists() and compare.is_dir() == (predicted is not None):
        raise click.UsageError(
            "--compare takes a file of predictions with PREDICTED, and a model folder without."
        )
    if heat_map is not None and heat_map.suffix.lower() != ".svg":
        raise click.UsageError("the heat map is drawn as SVG. Give it a name that ends in .svg.")


def _add_details(report: "Report", system: "System", chosen: dict[str, Any]) -> None:
    from srlkit.evaluation.confusion import as_csv
    from srlkit.evaluation.decisions import by_label
    from srlkit.evaluation.heat_map import as_svg
    from srlkit.formats.files import write_text

    for kind in chosen["by"]:
        report.add_breakdown(kind, by_label(system.decisions(f"{kind}s")))
    focused = bool(chosen["lemma"] or chosen["frame"])
    if not (focused or chosen["confusion_matrix"] or chosen["csv"] or chosen["heat_map"]):
        return
    matrices = _matrices(system, chosen["lemma"], chosen["frame"])
    if focused or chosen["confusion_matrix"]:
        report.add_confusion(matrices, chosen["top"], in_full=focused)
    for path, render in ((chosen["csv"], as_csv), (chosen["heat_map"], as_svg)):
        if path is not None:
            write_text(path, render(matrices))


def _matrices(system: "System", lemma: str | None, frame: str | None) -> dict[str, "Confusion"]:
    from srlkit.evaluation.confusion import Confusion
    from srlkit.evaluation.decisions import about

    return {
        kind: Confusion(about(system.decisions(kind), lemma, frame, kind)) for kind in ("frames", "roles")
    }
