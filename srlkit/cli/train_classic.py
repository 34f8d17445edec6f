"""`train-wsd` and `train-srl`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srlkit.choices import CandidateKind, Granularity, LearnerKind
from srlkit.cli import options
from srlkit.cli.config import config_option

if TYPE_CHECKING:
    from srlkit.features.sets import FeatureSet
    from srlkit.models.classic.manifest import Learning

_FILES: dict[str, Any] = {"type": options.PATH, "metavar": "FILE", "multiple": True}
_NAMES: dict[str, Any] = {"metavar": "NAMES", "multiple": True}

_common = options.combined(
    click.argument("corpus", nargs=-1, type=options.PATH, metavar="CORPUS..."),
    click.option(
        "--dev",
        type=options.PATH,
        metavar="FILE",
        help="Held out; calibrates scores, picks the perceptron's pass.",
    ),
    click.option("-o", "--output", type=options.PATH, metavar="DIR", help="The model folder."),
    options.lexicon("Frames, roles and units.  [default: lexicon.json beside CORPUS, else the bundled one]"),
    click.option("--learner", type=options.choice(LearnerKind), default="maxent", help="What learns."),
    click.option(
        "--variance", type=click.FloatRange(0, 1e6, min_open=True), help="maxent: lower regularises more."
    ),
    click.option("--neighbours", type=click.IntRange(1), default=5, help="knn: how many vote."),
    click.option("--passes", type=click.IntRange(1), default=10, help="perceptron: the most passes."),
    click.option(
        "--seed", type=click.IntRange(0, 2**31), default=0, help="The same seed gives the same model."
    ),
    click.option("--builtins", **_NAMES, help="Built-in features, by commas; or default, guide or none."),
    click.option("--features", **_FILES, help="Add the features of a .fdl or .featlets file."),
    click.option(
        "--bag", metavar="NAME", multiple=True, help="Use this detector's vector as many values, not one."
    ),
    config_option,
)


@click.command("train-wsd")
@_common
@click.option(
    "--context", type=click.IntRange(1, 9999), multiple=True, help="A window's size.  [default: 1 and 3]"
)
@click.option(
    "--across-sentences/--within-sentence",
    default=None,
    help="Whether windows reach into other sentences.  [default: across, if --context is given]",
)
@options.context_corpus
@click.option(
    "--binary", is_flag=True, help="A yes-or-no classifier for each sense, for words with three or more."
)
def train_wsd(
    context: Sequence[int],
    across_sentences: bool | None,
    context_corpus: Path | None,
    binary: bool,
    **chosen: Any,
) -> None:
    """Train classifiers that find targets and choose their frames."""
    _check_usage(chosen)
    from srlkit.features import catalog
    from srlkit.training.classic.corpus import Corpus
    from srlkit.training.classic.senses import fit_senses, save_senses, sense_manifest
    from srlkit.training.lexicons import sense_lexicon

    windows = [f"context_{size}" for size in context]
    default = [name for name in catalog.SENSES if not (context and catalog.window_size(name))]
    features = _features(
        {**chosen, "builtins": [*(chosen["builtins"] or ["default"]), *windows]}, "wsd", default
    )
    _check_bags(chosen["bag"], features)
    across = bool(context or context_corpus) if across_sentences is None else across_sentences
    width = max(map(catalog.window_size, features.names)) if across else 0
    corpus = Corpus(chosen["corpus"], options.say, chosen["dev"], width, context_corpus)
    corpus.require_frames()
    train = list(corpus.sentences())
    dev = list(Corpus(_dev_files(chosen), options.say, None, width, context_corpus).sentences())
    manifest = sense_manifest(_learning(chosen), features, binary, width)
    model = fit_senses(manifest, sense_lexicon(_lexicon(chosen), (s.record for s in train)), train, dev)
    options.say(f"wrote {save_senses(model, chosen['output'])}")
    _calibrate("wsd", chosen)


@click.command("train-srl")
@_common
@click.option("--argrec-builtins", **_NAMES, help="As --builtins, for recognition alone.")
@click.option("--arglab-builtins", **_NAMES, help="As --builtins, for labelling alone.")
@click.option("--argrec-features", **_FILES, help="As --features, for recognition alone.")
@click.option("--arglab-features", **_FILES, help="As --features, for labelling alone.")
@click.option(
    "--granularity",
    type=options.choice(Granularity),
    default="frame",
    help="The finest group with its own classifiers. Coarser ones back it up.",
)
@click.option("--argrec-granularity", type=options.choice(Granularity), help="For recognition alone.")
@click.option("--arglab-granularity", type=options.choice(Granularity), help="For labelling alone.")
@click.option(
    "--candidates",
    type=options.choice(CandidateKind),
    default="xue-palmer",
    help="Use nodes to turn pruning off.",
)
@click.option(
    "--correction/--no-correction", default=False, help="Move roles that fit no node onto the tree's nodes."
)
@click.option(
    "--relative-clauses", is_flag=True, help="Correct, and spread a noun's role over its relative clause."
)
@click.option(
    "--frames",
    type=click.Choice(["gold", "predicted"]),
    default="gold",
    help="Train on the gold frames, or on those that cross-validated classifiers predict.",
)
@options.clusters
def train_srl(
    candidates: CandidateKind, correction: bool, relative_clauses: bool, frames: Any, **chosen: Any
) -> None:
    """Train classifiers that recognise and label arguments."""
    _check_usage(chosen)
    from srlkit.features import catalog
    from srlkit.features.featlets.resources import read_clusters
    from srlkit.models.classic.manifest import RoleManifest, RoleStep
    from srlkit.models.folder import FORMAT
    from srlkit.training.classic.corpus import Corpus
    from srlkit.training.classic.roles import decoding_for, train_roles
    from srlkit.training.classic.senses import with_predicted_frames
    from srlkit.training.lexicons import role_lexicon, sense_lexicon

    argrec, arglab = (
        RoleStep(_features(chosen, step, default), chosen[f"{step}_granularity"] or chosen["granularity"])
        for step, default in (("argrec", catalog.RECOGNITION), ("arglab", catalog.LABELLING))
    )
    _check_bags(chosen["bag"], argrec.features, arglab.features)
    manifest = RoleManifest(
        format=FORMAT,
        kind="srl",
        decoding=decoding_for(candidates),
        learning=_learning(chosen),
        argrec=argrec,
        arglab=arglab,
        correction=correction or relative_clauses,
        relative_clauses=relative_clauses,
        frames=frames,
    )
    corpus = Corpus(chosen["corpus"], options.say, chosen["dev"])
    corpus.require_frames()
    lexicon, train = role_lexicon(_lexicon(chosen), corpus.records()), corpus.sentences
    if frames == "predicted":
        gold = list(corpus.sentences())
        senses = sense_lexicon(_lexicon(chosen), (sentence.record for sentence in gold))
        train = list(with_predicted_frames(gold, senses, manifest.learning)).__iter__
    dev = Corpus(_dev_files(chosen), options.say).sentences()
    clusters = chosen["clusters"] and read_clusters(chosen["clusters"])
    options.say(
        f"wrote {train_roles(manifest, lexicon, train, dev, clusters, chosen['output'], options.say)}"
    )
    _calibrate("arglab", chosen)


COMMANDS = (train_wsd, train_srl)


def _check_usage(chosen: dict[str, Any]) -> None:
    if not chosen["corpus"]:
        raise click.UsageError("pass a corpus of records and -o DIR, as in: train.jsonl -o model")
    if chosen["output"] is None or chosen["output"].is_file() or str(chosen["output"]) == "-":
        raise click.UsageError("pass -o DIR, the folder to write the model to.")


def _features(chosen: dict[str, Any], step: str, default: Sequence[str]) -> "FeatureSet":
    from srlkit.features.sets import choose_features

    files = (*chosen["features"], *chosen.get(f"{step}_features", ()))
    return choose_features(
        chosen.get(f"{step}_builtins") or chosen["builtins"], default, files, chosen["bag"], step
    )


def _check_bags(names: Sequence[str], *sets: "FeatureSet") -> None:
    if unknown := set(names).difference(*(features.bags for features in sets)):
        raise click.UsageError(
            f"--bag names {min(unknown)}, but no feature file has a detector of that name."
        )


def _learning(chosen: dict[str, Any]) -> "Learning":
    from srlkit.models.classic.manifest import Learning

    return Learning(**{name: chosen[name] for name in Learning.__struct_fields__})


def _lexicon(chosen: dict[str, Any]) -> Path | None:
    from srlkit.lexicon import lexicon_beside

    path: Path | None = chosen["lexicon"] or lexicon_beside(chosen["corpus"][0])
    if path is not None:
        options.say(f"using the lexicon {path}")
    return path


def _calibrate(stage: str, chosen: dict[str, Any]) -> None:
    if chosen["dev"] is not None:
        from srlkit.calibrating import calibrate

        calibrate(chosen["output"], [stage], chosen["dev"], options.say)


def _dev_files(chosen: dict[str, Any]) -> list[Path]:
    """Only the perceptron learns anything from dev."""
    return [chosen["dev"]] if chosen["dev"] and chosen["learner"] == "perceptron" else []
