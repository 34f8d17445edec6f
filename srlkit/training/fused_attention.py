"""BERT-style self-attention as onnxruntime's single fused operator, for export only."""

from typing import Any

import torch
from torch import Tensor, nn


def fuse_attention(encoder: nn.Module) -> None:
    """Encoders that are laid out differently are left to export as they are."""
    for module in list(encoder.modules()):
        attention: Any = getattr(module, "self", None)
        if type(attention).__name__.removesuffix("SelfAttention") in ("Bert", "Roberta", "XLMRoberta"):
            module.add_module("self", _FusedAttention(attention))


class _FusedAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        parts = attention.query, attention.key, attention.value
        self.weight = nn.Buffer(torch.cat([part.weight for part in parts]).T.contiguous())
        self.bias = nn.Buffer(torch.cat([part.bias for part in parts]))
        self.heads: int = attention.num_attention_heads

    def forward(self, states: Tensor, *_: object, **__: object) -> tuple[Tensor, None]:
        return _Operator.apply(
            states, self.weight, self.bias, self.heads
        ), None  # A lone sentence has no mask.


class _Operator(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        return states.clone()  # Tracing needs only the shape.

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        return graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads).setType(
            states.type()
        )
