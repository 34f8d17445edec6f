"""Which classifiers answer for a target, and how their answers are blended."""

from collections.abc import Iterable, Sequence
from typing import get_args

import numpy as np

from srlkit.choices import Granularity
from srlkit.features.encoding import Encoder
from srlkit.features.question import Focus, Question
from srlkit.learners.bank import Bank, Member

SHARED = "*"

Evidence = list[tuple[str, float]]
"""Features, each with its weight for a decision, the strongest first."""
Voter = tuple[Member, float]


def group_names(focus: Focus, granularity: Granularity) -> list[str]:
    """From the frame down to the finest group that the granularity allows."""
    by_pos = f"{focus.frame}\t{focus.node.cat}"
    return [focus.frame, by_pos, f"{by_pos}\t{focus.lemma}"][: get_args(Granularity).index(granularity)]


def role_group(role: str) -> str:
    """The yes-or-no classifier for a role's name, which all frames with that role share."""
    return f"{SHARED}\t{role}"


def voters(bank: Bank, groups: Sequence[str], half_trust: float) -> tuple[list[Voter], float]:
    """Each seen group's classifier with its share of the vote, and the share left for the shared one.

    A group's share grows with its examples and is half at `half_trust`. The rest backs off to the next
    coarser group, so an unseen group costs nothing and a tiny one cannot overrule the others.
    """
    found, left = [], 1.0
    for member in filter(None, map(bank.get, reversed(groups))):
        share = left * member.examples / (member.examples + half_trust)
        found.append((member, share))
        left -= share
    return found, left


def weigh(
    encoder: Encoder, question: Question, votes: Iterable[tuple[Member, float, str | bool]]
) -> Evidence:
    """The features' weights for a label, summed over the classifiers by their shares."""
    row, texts = encoder.encode([[question]])[0], encoder.describe(question)
    weights = sum((share * member.evidence(row, label) for member, share, label in votes), np.zeros(len(row)))
    found = [(texts[key], weight) for key, weight in zip(row.tolist(), weights.tolist()) if weight]
    return sorted(found, key=lambda item: -abs(item[1]))
