"""`eval`."""

from pathlib import Path

import click

from srlkit.choices import CandidateKind, TargetFinder
from srlkit.cli import options
from srlkit.cli.config import config_option


@click.command("eval")
@click.argument("gold", type=options.PATH, required=False)
@click.argument("predicted", type=options.PATH, required=False)
@options.model
@options.targets
@options.candidates
@click.option(
    "--lexicon",
    type=options.PATH,
    metavar="FILE",
    help="Says which roles are Core.  [default: lexicon.json beside GOLD, else the model's]",
)
@click.option(
    "--given",
    type=click.Choice(["tokens", "targets", "targets+lu", "targets+frames"]),
    help="What PREDICTED's system was given, for the signature.  [default: inferred]",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@options.output
@config_option
def evaluate(
    gold: Path | None,
    predicted: Path | None,
    model: Path | None,
    targets: TargetFinder,
    candidates: CandidateKind | None,
    lexicon: Path | None,
    given: str | None,
    as_json: bool,
    output: Path,
) -> None:
    """Score predictions, or a model, against gold records.

    Without PREDICTED the model predicts first, and is given for each metric what papers give.
    """
    if gold is None:
        raise click.UsageError("pass the gold records, as in: srlkit eval test.jsonl predicted.jsonl")
    import json

    from srlkit.assessment import Assessment
    from srlkit.evaluation import report
    from srlkit.evaluation.alignment import pair_by_id, read_gold
    from srlkit.evaluation.metrics import corpus_digest, infer_given, score_pairs
    from srlkit.formats.files import open_output
    from srlkit.lexicon import lexicon_beside, load_lexicon
    from srlkit.models.store import load_model

    sentences = read_gold(gold)
    scorer = load_model(model)
    lexicon = lexicon or lexicon_beside(gold)
    weights = load_lexicon(lexicon) if lexicon else scorer.lexicon
    if predicted is None:
        options.say(f"scoring {model or 'the bundled model'} on {gold}")
        results = Assessment(sentences, scorer, scorer, targets, candidates).results(weights)
    else:
        pairs = pair_by_id(sentences, predicted)
        results = score_pairs(pairs, weights, given or infer_given(pairs))
    digest = corpus_digest(located.record for located in sentences)
    provenance = report.Provenance(
        gold.resolve().parent.name, gold.name.partition(".")[0], digest, weights.name
    )
    text = (
        json.dumps(report.as_json(results, provenance), indent=2)
        if as_json
        else report.as_table(results, provenance)
    )
    with open_output(output) as stream:
        stream.write(f"{text}\n".encode(errors="replace"))
