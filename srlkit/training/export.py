"""A trained network as the int8 ONNX graphs that prediction runs."""

import copy
import logging
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import torch
from onnx import TensorProto
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from srlkit.training.fused_attention import fuse_attention
from srlkit.training.network.parser import Network


class _Graph(NamedTuple):
    module: nn.Module
    inputs: dict[str, tuple[Tensor, list[int]]]
    """An example of each input, and the axes whose size varies."""
    outputs: int
    int8: bool


class _Int8Table(nn.Module):
    """An embedding with one scale for each row, which loses less than onnxruntime's one for all."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        scales = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
        self.scales = nn.Buffer(scales)
        self.rows = nn.Buffer((weight / scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids].float() * self.scales[ids]


class _Outputs(nn.Module):
    """A module that returns a plain tuple of its first few outputs."""

    def __init__(self, module: nn.Module, count: int) -> None:
        super().__init__()
        self.module = module
        self.count = count

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs = self.module(*inputs)
        return tuple(outputs)[: self.count] if isinstance(outputs, tuple) else (outputs,)


@torch.no_grad()
def export_graphs(network: Network, folder: Path) -> None:
    network = copy.deepcopy(network).cpu().eval()
    pretrained: Any = network.encoder.pretrained
    pretrained.set_attn_implementation("eager")
    fuse_attention(pretrained)
    pretrained.set_input_embeddings(_Int8Table(pretrained.get_input_embeddings().weight))
    network.arguments.roles = _Int8Table(network.arguments.role_table())
    for name, graph in _graphs(network).items():
        _trace(graph, folder / f"{name}.onnx")
        if graph.int8:
            _quantize(folder / f"{name}.onnx")


def _graphs(network: Network) -> dict[str, _Graph]:
    length, targets = 7, 3
    form, words = (
        torch.zeros(1, length + 2, network.encoder.width),
        torch.zeros(1, length, network.encoder.width),
    )
    syntax = network.syntax(form)
    states = ("context", "dependents", "heads", "openings", "closings")

    def ids(*shape: int) -> Tensor:
        return torch.zeros(shape, dtype=torch.long)

    sentence = {"words": (words, [1])}
    rows = {"rows": (ids(targets), [0])}
    weights = {"weights": (torch.zeros(targets, length), [0, 1])}
    argument_inputs = {
        **sentence,
        "context": (syntax.context, [1]),
        "arcs": (syntax.arcs, [1, 2]),
        "chart": (syntax.chart, [1, 2]),
        **rows,
        **weights,
        "positions": (ids(targets, length), [0, 1]),
        "frames": (ids(targets), [0]),
        "roles": (ids(targets, 5), [0, 1]),
    }
    labeller_inputs = {name: (state, [1]) for name, state in zip(states, syntax.for_labeller())}
    labeller_inputs |= {"arcs": (ids(length, 3), [0]), "spans": (ids(4, 3), [0])}
    return {
        "encoder": _Graph(network.encoder, {"ids": (ids(1, 11), [1]), "shapes": (ids(1, 11), [1])}, 1, True),
        "syntax": _Graph(network.syntax, {"form": (form, [1])}, len(syntax), True),
        "labeller": _Graph(network.labeller, labeller_inputs, 2, True),
        "targets": _Graph(network.targets, {**sentence, **rows, "matches": (ids(targets, 4), [0])}, 1, False),
        "frames": _Graph(network.frames, sentence | rows | weights, 2, False),
        "arguments": _Graph(network.arguments, argument_inputs, 3, True),
    }


def _trace(graph: _Graph, path: Path) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Outputs(graph.module, graph.outputs).eval(),
            tuple(example for example, _ in graph.inputs.values()),
            path,
            input_names=list(graph.inputs),
            dynamic_axes={name: axes for name, (_, axes) in graph.inputs.items()},
            opset_version=17,
            dynamo=False,
        )


def _quantize(path: Path) -> None:
    logging.disable(logging.WARNING)
    try:
        # Seven-bit weights cannot saturate the 16-bit sums of CPUs without VNNI.
        quantize_dynamic(
            path,
            path,
            ["Attention", "MatMul", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
    finally:
        logging.disable(logging.NOTSET)
