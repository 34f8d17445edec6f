"""The head that scores every span of a sentence as each role of a target's frame."""

from collections import defaultdict

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from srlkit.arrays import padded
from srlkit.lexicon import Lexicon
from srlkit.models.neural.questions import POSITIONS
from srlkit.training.network.layers import IMPOSSIBLE, BiLSTM, DistanceBias, embedding, projection

_WIDTH = 256
_ROLE = 96
_EDGE = 48
_PATHS = 8
_SHARING_RELATIONS = ("Inheritance", "Using", "Perspective_on", "Causative_of", "Inchoative_of")
_MAX_ANCESTOR_NAMES = 4


class RoleVectors(nn.Module):
    """Each role's own vector, plus those of its name, its core type and its ancestors' names."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        ids: dict[str, int] = {}
        traits = [[ids.setdefault(t, len(ids) + 1) for t in role] for role in _role_traits(lexicon)]
        self.traits: Tensor
        self.register_buffer("traits", torch.from_numpy(padded(traits, 0)), persistent=False)
        self.own = embedding(len(traits), 2 * _ROLE, 0.01)
        self.shared = embedding(len(ids) + 1, 2 * _ROLE, 0.05)

    def forward(self, roles: Tensor) -> Tensor:
        traits = self.traits[roles]
        vectors: Tensor = self.own(roles) + (self.shared(traits) * (traits > 0)[..., None]).sum(-2)
        return vectors


class ArgumentHead(nn.Module):
    """A semi-Markov CRF whose score for a labelled span is start + end + a role-free term.

    That sum lets the roles be summed out by one matrix product, which splits the model exactly
    into the two stages: which spans are arguments, and which role each one has.
    """

    def __init__(self, width: int, lexicon: Lexicon) -> None:
        super().__init__()
        self.word = nn.Linear(2 * width, _WIDTH)
        self.target = nn.Linear(width, _WIDTH, bias=False)
        self.frame = embedding(len(lexicon.frames), _WIDTH, 0.02)
        self.frame_roles = nn.Linear(2 * _ROLE, _WIDTH, bias=False)
        self.position = embedding(POSITIONS, _WIDTH, 0.2)
        self.paths = nn.Linear(_PATHS, _WIDTH, bias=False)
        self.dropout = nn.Dropout()
        self.lstm = BiLSTM(_WIDTH, _WIDTH)
        self.edges = projection(_WIDTH, 2 * (_ROLE + _EDGE))
        self.roles: nn.Module = RoleVectors(lexicon)
        self.role_count = sum(len(entry.roles) for entry in lexicon.frames.values())
        self.span_match = nn.Linear(_EDGE, _EDGE)
        self.span_width = DistanceBias(24, start=-5.0)
        self.gates = nn.Linear(_WIDTH, 4)

    def role_table(self) -> Tensor:
        table: Tensor = self.roles(torch.arange(self.role_count, device=self.gates.weight.device))
        return table

    def forward(
        self,
        words: Tensor,
        context: Tensor,
        arcs: Tensor,
        chart: Tensor,
        rows: Tensor,
        weights: Tensor,
        positions: Tensor,
        frames: Tensor,
        roles: Tensor,
        lengths: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Start and end scores [T, N, R], and span scores [T, N, N] with the roles summed out and without.

        `context`, `arcs` and `chart` come from the syntax head; `roles` [T, R] is padded with -1.
        """
        is_role = (roles >= 0)[..., None].to(words.dtype)
        vectors = self.roles(roles.clamp(min=0)) * is_role
        target = (weights[:, None] @ words.index_select(0, rows))[:, 0]
        question = self.target(target) + self.frame(frames) + self.frame_roles(vectors.sum(1) / 8)
        inputs = self.word(torch.cat([words, context[:, 1:-1]], -1)).index_select(0, rows) + question[:, None]
        inputs = (
            inputs
            + self.position(positions)
            + self.paths(_paths(arcs[..., 1:].exp().index_select(0, rows), weights))
        )
        inputs = self.dropout(gelu(inputs))
        states = inputs + 2 * self.lstm(inputs, lengths)

        start, end, opening, closing = self.edges(states).split([_ROLE, _ROLE, _EDGE, _EDGE], -1)
        start_vectors, end_vectors = vectors.transpose(1, 2).split(_ROLE, 1)
        starts = start @ start_vectors + IMPOSSIBLE * (1 - is_role.transpose(1, 2))
        ends = end @ end_vectors + IMPOSSIBLE * (1 - is_role.transpose(1, 2))

        # Each edge has its own score, and decides how much it matters that the span is a phrase.
        start_bias, start_gate, end_bias, end_gate = self.gates(states).unbind(-1)
        phrasal = (chart.clamp(-12, 3) / 4).index_select(0, rows)
        spans = self.span_width(self.span_match(opening) @ closing.transpose(1, 2))
        spans = spans + start_bias[:, :, None] + end_bias[:, None]
        spans = spans + phrasal * (1 + start_gate[:, :, None] + end_gate[:, None])
        return starts, ends, spans + _sum_out_roles(starts, ends), spans


def _sum_out_roles(starts: Tensor, ends: Tensor) -> Tensor:
    """log of the sum over r of exp(starts[i, r] + ends[j, r]), for every i and j."""
    start_top, end_top = starts.detach().amax(-1, keepdim=True), ends.detach().amax(-1, keepdim=True)
    total = (starts - start_top).clamp(min=-40).exp() @ (ends - end_top).clamp(min=-40).exp().transpose(1, 2)
    return total.log() + start_top + end_top.transpose(1, 2)


def _paths(arcs: Tensor, weights: Tensor) -> Tensor:
    """[T, N, 8]: how likely each word is the target's parent, child, sibling, and so on."""
    target = weights[..., None]
    parent = arcs.transpose(1, 2) @ target
    grandparent = arcs.transpose(1, 2) @ parent
    one_down = arcs @ torch.cat([target, parent, grandparent], -1)
    two_down = arcs @ one_down
    return torch.cat([parent, grandparent, one_down, two_down], -1)


def _role_traits(lexicon: Lexicon) -> list[list[str]]:
    parents = defaultdict(list)
    for relation in lexicon.relations:
        if relation.kind in _SHARING_RELATIONS:
            for role, parent_role in relation.roles.items():
                parents[relation.child, role].append((relation.parent, parent_role))
    traits = []
    for frame, entry in lexicon.frames.items():
        for role, core_type in entry.roles.items():
            lineage = [(frame, role)]
            for known in lineage:
                lineage.extend(parent for parent in parents[known] if parent not in lineage)
            names = list(dict.fromkeys(name for _, name in lineage))[: 1 + _MAX_ANCESTOR_NAMES]
            traits.append([f"type {core_type}", f"name {role}", *(f"kind {name}" for name in names)])
    return traits
