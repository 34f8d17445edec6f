"""Building blocks that several heads use."""

import torch
from torch import Tensor, nn

IMPOSSIBLE = -1e4


def projection(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout())


def embedding(count: int, width: int, deviation: float = 0.0) -> nn.Embedding:
    table = nn.Embedding(count, width)
    nn.init.normal_(table.weight, std=deviation)
    return table


def pick(states: Tensor, rows: Tensor, words: Tensor) -> Tensor:
    """`states[rows, words]`, by a route with a quicker gradient and a plainer ONNX graph."""
    return states.flatten(0, 1).index_select(0, rows * states.shape[1] + words)


class DistanceBias(nn.Module):
    """A learned score for each clipped distance from a row's word to a column's."""

    def __init__(self, reach: int, start: float = 0.0) -> None:
        super().__init__()
        self.reach = reach
        self.scores = nn.Parameter(torch.full((2 * reach + 1,), start))

    def forward(self, scores: Tensor) -> Tensor:
        word = torch.arange(scores.shape[-1], device=scores.device)
        distance = (word[None, :] - word[:, None]).clamp(-self.reach, self.reach)
        return scores + self.scores[distance + self.reach]


class BiLSTM(nn.Module):
    """Two one-way LSTMs, since packing padded sequences is several times slower on a CPU."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.leftward = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, states: Tensor, lengths: Tensor | None) -> Tensor:
        backward = _reverse(self.leftward(_reverse(states, lengths))[0], lengths)
        return torch.cat([self.rightward(states)[0], backward], -1)


def _reverse(states: Tensor, lengths: Tensor | None) -> Tensor:
    """Reverse each sequence, leaving its padding at the end."""
    if lengths is None:
        return states.flip(1)
    count, width, _ = states.shape
    order = (lengths[:, None] - 1 - torch.arange(width, device=states.device)) % width
    order = order + width * torch.arange(count, device=states.device)[:, None]
    return states.reshape(count * width, -1).index_select(0, order.flatten()).view_as(states)
