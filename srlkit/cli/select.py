"""`select-features`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from srlkit.choices import CandidateKind
from srlkit.cli import options
from srlkit.cli.config import config_option

_SIZE = click.IntRange(1, 50_000)
_RECORDED = "beta", "budget", "length", "sample", "shortlist", "duplicates", "seed"


@click.command("select-features")
@click.argument("corpus", nargs=-1, type=options.PATH, metavar="CORPUS...")
@options.output
@click.option("--dev", type=options.PATH, metavar="FILE", help="Leave this file's sentences out.")
@click.option("--size", type=_SIZE, default=1280, help="Features for each of argrec and arglab.")
@click.option("--argrec-size", type=_SIZE, help="For recognition alone.")
@click.option("--arglab-size", type=_SIZE, help="For labelling alone.")
@click.option("--beta", type=click.FloatRange(0, 1e9), default=1.0, help="Features rank by I / (1 + beta H).")
@click.option(
    "--duplicates",
    type=click.Choice(["shorter", "longer"], case_sensitive=False),
    default="shorter",
    help="Which of two features' lengths divides their likeness. shorter makes A * B a duplicate of A.",
)
@click.option(
    "--shortlist",
    type=click.IntRange(0, 50_000),
    default=5000,
    help="Reorder this many of the best by what each adds to those before it. 0 keeps the paper's ranking.",
)
@click.option(
    "--budget", type=click.IntRange(2, 10**8), default=300_000, help="About how many features to score."
)
@click.option("--order", type=click.IntRange(1, 3), default=3, help="The most templates in a product.")
@click.option("--length", type=click.IntRange(2, 8), default=6, help="The most featlets in a template.")
@click.option(
    "--sample",
    type=click.IntRange(100, 500_000),
    default=60_000,
    help="Instances to score on, for each step.",
)
@click.option("--literal", is_flag=True, help="Choose the products to score exactly as the paper words it.")
@click.option("--wordnet", is_flag=True, help="Try the WnSynset featlets too. Models will then need WordNet.")
@options.clusters
@click.option(
    "--candidates", type=options.choice(CandidateKind), default="xue-palmer", help="As for train-srl."
)
@options.lexicon("Frames and their roles.  [default: lexicon.json beside CORPUS, else the bundled one]")
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, help="The same seed gives the same set.")
@click.option(
    "--scores",
    type=options.PATH,
    metavar="DIR",
    help="Keep the scores here, to resume or to rank again.  [default: featlet-scores beside the output]",
)
@options.workers
@config_option
def select_features(corpus: Sequence[Path], output: Path, scores: Path | None, **chosen: Any) -> None:
    """Generate featlet features, and write the most informative.

    Run it again to resume. Another --beta or --size reuses the scores.
    """
    if not corpus:
        raise click.UsageError("pass a corpus of records, as in: train.jsonl -o mine.featlets")
    from srlkit.batch.workers import Workers
    from srlkit.features.featlets.resources import read_clusters
    from srlkit.formats.files import write_text
    from srlkit.lexicon import lexicon_beside
    from srlkit.selection.forward import order_by_gain, without_bags
    from srlkit.selection.ranking import as_section, rank
    from srlkit.selection.sample import draw_instances
    from srlkit.selection.search import Plan, Search
    from srlkit.training.classic.corpus import Corpus
    from srlkit.training.lexicons import role_lexicon

    plan = Plan(chosen["budget"] // 2, *(chosen[name] for name in Plan._fields[1:]))
    clusters = chosen["clusters"] and read_clusters(chosen["clusters"])
    folder = scores or output.parent / "featlet-scores"
    settings = " ".join(f"--{name} {chosen[name]}" for name in _RECORDED)
    sections = [f"# Selected by `srlkit select-features {settings}`. The best come first.\n"]
    with Workers(chosen["jobs"], chosen["scheduler"], chosen["worker_wait"]) as workers:
        source = Corpus(corpus, options.say, chosen["dev"])
        source.require_frames()
        lexicon = role_lexicon(chosen["lexicon"] or lexicon_beside(corpus[0]), source.records())
        drawn = draw_instances(source.sentences(), lexicon, chosen["candidates"], chosen["sample"], plan.seed)
        for step, instances in drawn.items():
            search = Search(step, instances, plan, clusters, chosen["wordnet"])
            options.say(f"{step}: {len(search.templates):,} templates, {len(instances):,} instances")
            size, by_longer = chosen[f"{step}_size"] or chosen["size"], chosen["duplicates"] == "longer"
            sample = search.sample_in(folder)
            found = search.score(sample, workers, options.say)
            if shortlist := chosen["shortlist"]:
                found = without_bags(search.templates, found)
            best = rank(search.templates, found, chosen["beta"], max(size, shortlist), by_longer)
            kept = list(zip(best.products, best.role_kinds))
            if shortlist:
                kept = order_by_gain(sample, search.templates, best.products, size, plan.order)
            options.say(f"{step}: kept {len(kept):,} features")
            sections.append(as_section(step, search.templates, kept))
    write_text(output, "\n".join(sections))
    options.say(f"the scores are in {folder}; delete it when you no longer need to rank again")
