"""Scoring a system against gold records. A model predicts once for each thing that papers give a system."""

from collections.abc import Container
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from msgspec.structs import replace

from srlkit.choices import SyntaxLayer
from srlkit.context import Context
from srlkit.evaluation.alignment import Pair, pair_by_id, read_gold
from srlkit.evaluation.candidates import count_candidates
from srlkit.evaluation.decisions import Decision, frame_decisions, role_decisions
from srlkit.evaluation.metrics import METRICS, SYNTAX_METRICS, Result, corpus_digest, infer_given, score_pairs
from srlkit.evaluation.report import Provenance
from srlkit.formats.inputs import Located
from srlkit.lexicon import lexicon_beside, load_lexicon
from srlkit.pipeline import Pipeline
from srlkit.protocols import Stage
from srlkit.records import Record
from srlkit.running import run_stages

_SPANS_GIVEN = METRICS["labelling"].given


class System(NamedTuple):
    results: dict[str, Result]
    frame_pairs: list[Pair]
    role_pairs: list[Pair]

    def decisions(self, kind: str) -> list[Decision]:
        return list(
            frame_decisions(self.frame_pairs) if kind == "frames" else role_decisions(self.role_pairs)
        )


class Assessment:
    def __init__(self, gold: Path, lexicon: Path | None, pipeline: Pipeline, reparse: bool = False) -> None:
        self._reparse = reparse
        self._sentences = read_gold(gold)
        self._gold = [located for located in self._sentences if located.record.is_scorable]
        self.records = [located.record for located in self._gold]
        self._has_frames = any(record.frames for record in self.records)
        lexicon = lexicon or lexicon_beside(gold)
        self._lexicon = load_lexicon(lexicon) if lexicon else pipeline.models.roles.lexicon
        corpus, split = gold.resolve().parent.name, gold.name.partition(".")[0]
        self.provenance = Provenance(corpus, split, corpus_digest(self.records), self._lexicon.name)

    def of_file(self, predicted: Path, given: str | None = None) -> System:
        pairs = pair_by_id(self._gold, predicted)
        return System(score_pairs(pairs, self._lexicon, given or infer_given(pairs)), pairs, pairs)

    def of_model(self, pipeline: Pipeline) -> System:
        pairs = self._predict(pipeline)
        scored = {given: score_pairs(found, self._lexicon, given) for given, found in pairs.items()}
        if any(frame.lu for record in self.records for frame in record.frames or ()):
            scored["targets+lu"]["frames_with_lu"] = scored["targets+lu"]["frames"]
        if with_frames := pairs["targets+frames"]:
            kind = pipeline.settings.candidates or pipeline.models.roles.decoding.candidates
            counts = [count_candidates(gold, predicted, kind) for gold, predicted in with_frames]
            scored["targets+frames"]["candidates"] = Result(counts, "targets+frames")
            scored[_SPANS_GIVEN]["labelling"] = scored[_SPANS_GIVEN]["arguments_exact"]
        results = {name: scored[m.given][name] for name, m in METRICS.items() if name in scored[m.given]}
        if any(self._keeps_syntax(record) and not record.predicted for record in self.records):
            kept = ((name, result) for name, result in results.items() if name not in SYNTAX_METRICS)
            results = {name: Result(result.sentences, f"{result.given}+syntax") for name, result in kept}
        return System(results, pairs["targets"], with_frames)

    def _keeps_syntax(self, gold: Record) -> bool:
        """Frames come with their parse, which may be in a language that no model here can redo."""
        is_parsed = gold.tree is not None or any(token.head for token in gold.tokens or ())
        return not self._reparse and (bool(gold.predicted) or (is_parsed and self._has_frames))

    def _predict(self, pipeline: Pipeline) -> dict[str, list[Pair]]:
        """Gold and predicted records by what was given. A sentence meets every condition on one encoding."""
        preprocess = pipeline.stage("preprocess", force=get_args(SyntaxLayer))
        wsd, known = pipeline.stage("wsd"), pipeline.models.roles.lexicon
        argrec, arglab = (
            partial(_for_known_frames, pipeline.stage(name), known) for name in ("argrec", "arglab")
        )
        conditions: dict[str, list[Stage]] = {
            "tokens": [wsd, argrec, arglab],
            "targets": [pipeline.stage("wsd", targets="given"), argrec, arglab],
            "targets+lu": [pipeline.stage("wsd", targets="given", keep_lu=True)],
            "targets+frames": [argrec, arglab],
            _SPANS_GIVEN: [arglab],
        }
        pairs: dict[str, list[Pair]] = {given: [] for given in conditions}
        for located in pipeline.in_context(self._sentences):
            if not (gold := located.record).is_scorable:
                continue
            parsed = gold if self._keeps_syntax(gold) else _run([preprocess], located, _without_syntax(gold))
            if not gold.is_annotated:
                pairs["tokens"].append((gold, parsed))
                continue
            for given, stages in conditions.items():
                pairs[given].append((gold, _run(stages, located, _showing(parsed, given))))
        return pairs


def _run(stages: list[Stage], located: Located, record: Record) -> Record:
    """A failed sentence predicts nothing, so all that it holds is missed."""
    (result,) = run_stages(stages, [located._replace(record=record)])
    return replace(result, frames=None) if result.error else result


def _for_known_frames(stage: Stage, known: Container[str | None], record: Record, context: Context) -> Record:
    """A frame that the role model has never heard of gets no arguments, so they count as misses."""
    frames = record.frames or ()
    done = iter(
        stage(replace(record, frames=tuple(f for f in frames if f.frame in known)), context).frames or ()
    )
    return replace(
        record, frames=tuple(next(done) if f.frame in known else replace(f, arguments=()) for f in frames)
    )


def _without_syntax(gold: Record) -> Record:
    return replace(gold, tokens=gold.tokens and tuple(token.bare() for token in gold.tokens), tree=None)


def _showing(record: Record, given: str) -> Record:
    """The record without the roles, and without the spans unless they are given."""
    frames = []
    for frame in record.frames or ():
        spans = frame.arguments or () if given == _SPANS_GIVEN else ()
        if frame.frame or "frames" not in given:
            frames.append(replace(frame, arguments=tuple(replace(span, role=None) for span in spans)))
    return replace(record, frames=tuple(frames))
