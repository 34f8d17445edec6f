"""One optimisation step at a time, and the state that a checkpoint keeps."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import torch
from torch import Tensor, nn

from srlkit.errors import SrlkitError
from srlkit.records import Record
from srlkit.training.batches import BatchMaker
from srlkit.training.int8 import has_fast_int8, use_int8_products
from srlkit.training.losses import WEIGHTS, Losses, Objective
from srlkit.training.network.parser import Network
from srlkit.training.plan import SHARDS, Step
from srlkit.training.recipe import Recipe

_MAX_NORM = 1.0
_LOSS_PER_PIECE = 10

Gradients = dict[nn.Parameter, Tensor]


class Trainer:
    """On a CPU the shards of a step run in threads: that scales far better than splitting each product."""

    def __init__(self, network: Network, maker: BatchMaker, recipe: Recipe, device: torch.device) -> None:
        self._network = network.to(device).train()
        self._maker = maker
        self._recipe = recipe
        self._objective = Objective(network, maker.frame_ids, maker.splitter.special.unknown)
        on_cpu = device.type == "cpu"
        if on_cpu and has_fast_int8():
            use_int8_products(network)
        threads = max(1, torch.get_num_threads() // SHARDS)
        self._pool = ThreadPoolExecutor(
            SHARDS if on_cpu else 1, initializer=_start_thread, initargs=(threads,)
        )
        self._named = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        by_size = sorted(self._named, key=lambda name: self._named[name].numel())
        self._optimizers = [self._optimizer(by_size[shard::SHARDS]) for shard in range(SHARDS)]
        self._losses: dict[str, float] = defaultdict(float)
        self._decisions: Counter[str] = Counter()

    def take(self, step: Step, number: int) -> None:
        phase = self._recipe.phases[step.phase]
        self._network.set_dropout(phase.dropout)
        own = phase.piece_dropout
        self._objective.piece_dropout = self._recipe.piece_dropout if own is None else own
        seeds = [f"{self._recipe.seed} {number} {shard}" for shard in range(SHARDS)]
        gradients, losses = zip(*self._pool.map(self._differentiate, step.shards, seeds))
        squares = self._pool.map(lambda optimizer: _gather(optimizer, gradients), self._optimizers)
        norm = torch.stack(list(squares)).sum().sqrt()
        if not norm.isfinite():
            raise SrlkitError(f"training diverged at step {number + 1}. Lower encoder-rate and head-rate.")
        excess = (norm / _MAX_NORM).clamp(min=1)
        list(self._pool.map(lambda optimizer: _update(optimizer, step.rate, excess), self._optimizers))
        for shard in losses:
            for task, (loss, decisions) in shard.items():
                self._losses[task] += loss.item()
                self._decisions[task] += decisions

    def recent_losses(self) -> dict[str, float]:
        """Each task's mean loss since the last call."""
        means = {task: self._losses[task] / count for task, count in self._decisions.items() if count}
        self._losses.clear()
        self._decisions.clear()
        return means

    def state(self) -> dict[str, Tensor]:
        tensors = {f"weight/{name}": weight.detach() for name, weight in self._named.items()}
        for name, weight in self._named.items():
            for optimizer in self._optimizers:
                tensors |= {
                    f"{kind}/{name}": value for kind, value in optimizer.state.get(weight, {}).items()
                }
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        owners = {weight: optimizer for optimizer in self._optimizers for weight in _weights(optimizer)}
        for key, value in tensors.items():
            kind, _, name = key.partition("/")
            weight = self._named[name]
            if kind == "weight":
                weight.detach().copy_(value)
            else:
                owners[weight].state[weight][kind] = value.to(weight.device, copy=True)

    def _optimizer(self, names: Sequence[str]) -> torch.optim.AdamW:
        rates = {True: self._recipe.encoder_rate, False: self._recipe.head_rate}
        groups = [
            {
                "params": [self._named[name] for name in names if (".pretrained." in name) == pretrained],
                "full_rate": rate,
            }
            for pretrained, rate in rates.items()
        ]
        return torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-7, weight_decay=0.02, fused=True)

    def _differentiate(self, records: list[Record], seed: str) -> tuple[Gradients, Losses]:
        losses = self._objective(self._maker.make(records, random.Random(seed)))
        total = torch.stack([WEIGHTS[task] * loss for task, (loss, _) in losses.items()]).sum()
        weights = list(self._named.values())
        found = torch.autograd.grad(
            total * _LOSS_PER_PIECE / self._recipe.batch_pieces, weights, allow_unused=True
        )
        gradients = {weight: gradient for weight, gradient in zip(weights, found) if gradient is not None}
        return gradients, {task: (loss.detach(), count) for task, (loss, count) in losses.items()}


def _start_thread(threads: int) -> None:
    torch.get_num_threads()  # Runs this thread's lazy set-up, which would undo the next line.
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)


def _weights(optimizer: torch.optim.Optimizer) -> list[nn.Parameter]:
    return [weight for group in optimizer.param_groups for weight in group["params"]]


def _gather(optimizer: torch.optim.Optimizer, shards: Sequence[Gradients]) -> Tensor:
    """Sum the shards' gradients for one optimizer's weights, and return their squared norm."""
    squares = []
    for weight in _weights(optimizer):
        if parts := [shard[weight] for shard in shards if weight in shard]:
            weight.grad = reduce(Tensor.add_, parts[1:], parts[0].contiguous())
            squares.append(weight.grad.flatten() @ weight.grad.flatten())
    return torch.stack(squares).sum()


def _update(optimizer: torch.optim.Optimizer, rate: float, excess: Tensor) -> None:
    for group in optimizer.param_groups:
        group["lr"] = rate * group["full_rate"]
    optimizer.grad_scale = excess  # type: ignore[attr-defined]  # The fused step divides by it.
    optimizer.step()
    optimizer.zero_grad()
