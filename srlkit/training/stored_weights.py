"""Where each weight of the network lies in the exported graphs, so that training can go on from them.

A float copy would treble a model's size. The int8 weights are what users run, so they are the right start.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import onnx
import torch
from google.protobuf.message import DecodeError
from torch import Tensor, nn

from srlkit.errors import InputError
from srlkit.models.folder import damaged
from srlkit.training.network.parser import Network

WEIGHTS_FILE = "weights.json"
ROLE_TABLE = "arguments.roles"

_ONNX_GATES = (0, 3, 1, 2)
_ROUNDING = 0.02
"""Of the largest weight. Seven bits round by less than half of this."""
_NOT_EXPORTED = ("exemplar.", f"{ROLE_TABLE}.", "encoder.pretrained.pooler.")


class WeightIndex(msgspec.Struct, frozen=True):
    encoder: dict[str, Any]
    """Its transformers config."""
    places: dict[str, str]
    """For each arrangement of weights, `graph/initializer`."""


class _Arrangement(NamedTuple):
    """Views of some weights, which a graph may hold joined along the last axis."""

    owners: list[str]
    views: list[Tensor]


@torch.no_grad()
def index_weights(network: Network, folder: Path) -> WeightIndex:
    """The exporter names initializers as it likes, so they are recognised by their values."""
    stored, places = _read_graphs(folder), {}
    wanted = {name: torch.cat(own.views, -1).cpu() for name, own in _arrangements(network)}
    wanted[ROLE_TABLE] = network.arguments.role_table().cpu()
    for name, value in wanted.items():
        gaps = [
            (float((other - value).abs().max()), place)
            for place, other in stored.items()
            if other.shape == value.shape
        ]
        if gaps and min(gaps)[0] <= _ROUNDING * value.abs().max():
            places[name] = min(gaps)[1]
    config = network.encoder.pretrained.config.to_diff_dict()
    return WeightIndex({key: value for key, value in config.items() if not key.startswith("_")}, places)


@torch.no_grad()
def restore_weights(network: Network, folder: Path, index: WeightIndex) -> Tensor:
    """Fill a network of the model's own shape, and return the vector of each of its roles."""
    stored = _read_graphs(folder)
    found = {name: stored[place] for name, place in index.places.items() if place in stored}
    missing = {name for name, _ in network.named_parameters() if not name.startswith(_NOT_EXPORTED)}
    for name, (owners, views) in _arrangements(network):
        if name in found:
            for view, part in zip(views, found[name].split([view.shape[-1] for view in views], -1)):
                view.copy_(part)
            missing.difference_update(owners)
    if missing := missing | ({ROLE_TABLE} - found.keys()):
        problem = f"its graphs do not hold the weight {min(missing)}. Train from --encoder instead."
        raise InputError(folder, None, problem)
    return found[ROLE_TABLE]


def _arrangements(network: Network) -> Iterator[tuple[str, _Arrangement]]:
    for name, weight in network.named_parameters():
        if not name.startswith(_NOT_EXPORTED):
            yield name, _Arrangement([name], [weight])
            if weight.ndim == 2:
                yield f"{name}.T", _Arrangement([name], [weight.T])
    for prefix, module in network.named_modules():
        own = {f"{prefix}.{name}": weight for name, weight in module.named_parameters()}
        if isinstance(module, nn.LSTM):
            for kind in ("weight_ih", "weight_hh", "bias"):
                names = [name for name in own if kind in name.removeprefix(prefix)]
                gates = [own[name].chunk(4)[gate].t()[None] for name in names for gate in _ONNX_GATES]
                yield f"{prefix}.{kind}.gates", _Arrangement(names, gates)
        elif f"{prefix}.query.weight" in own:
            for kind in ("weight", "bias"):
                names = [f"{prefix}.{part}.{kind}" for part in ("query", "key", "value")]
                if all(name in own for name in names):
                    yield f"{prefix}.{kind}.fused", _Arrangement(names, [own[name].t() for name in names])


def _read_graphs(folder: Path) -> dict[str, Tensor]:
    """Every initializer in float, with int8 ones scaled back."""
    arrays: dict[str, Any] = {}
    for path in sorted(folder.glob("*.onnx")):
        try:
            initializers = onnx.load(path, load_external_data=False).graph.initializer
        except DecodeError as error:
            raise damaged(path, error) from None
        arrays |= {f"{path.stem}/{own.name}": onnx.numpy_helper.to_array(own) for own in initializers}
    stored = {}
    for name, array in arrays.items():
        scale = name.removesuffix("_quantized") + "_scale" if name.endswith("_quantized") else None
        scale = name.removesuffix("rows") + "scales" if name.endswith(".rows") else scale
        if scale or array.dtype.kind == "f":
            stored[name] = torch.tensor(array * arrays[scale] if scale else array)
    return stored
