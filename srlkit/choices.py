"""The named alternatives that options choose among. The command line loads this, so it stays light."""

from typing import Literal

TargetFinder = Literal["model", "lexicon", "given"]
CandidateKind = Literal["xue-palmer", "nodes", "spans"]
SyntaxLayer = Literal["lemmas", "tags", "dependencies", "tree"]
InputFormat = Literal["auto", "text", "jsonl", "csv"]
Parser = Literal["builtin", "stanza"]
Granularity = Literal["shared", "frame", "pos", "lemma"]
LearnerKind = Literal["maxent", "knn", "perceptron"]
ImportFormat = Literal[
    "salsatiger",
    "salsatab",
    "framenet",
    "bnc",
    "conllu",
    "conll2009",
    "conll2012",
    "propbank",
    "ptb",
    "table",
]
ExportFormat = Literal["csv", "salsatiger", "conllu", "conll2009", "semeval"]
