"""Linear layers that train with int8 products: nearly twice as fast on CPUs with VNNI.

Weights and gradients stay in float. Each operand is rounded along the axis that its product keeps,
so the scales factor out. The rounding also readies the network for the int8 model that ships.
"""

from typing import Any

import numpy as np
import torch
from numba import njit
from numpy.typing import NDArray
from torch import Tensor, nn

Floats = NDArray[np.float32]
Bytes = NDArray[np.int8]

_MIN_WIDTH = 128


def has_fast_int8() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def use_int8_products(network: nn.Module) -> None:
    for module in network.modules():
        if type(module) is nn.Linear and min(module.weight.shape) >= _MIN_WIDTH:
            module.__class__ = Int8Linear


class Int8Linear(nn.Linear):
    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training or not inputs.numel():
            return super().forward(inputs)
        bias = torch.zeros(self.out_features) if self.bias is None else self.bias
        outputs: Tensor = _Product.apply(inputs.reshape(-1, self.in_features), self.weight, bias)
        return outputs.view(*inputs.shape[:-1], -1)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        rows, row_scales = _round_rows(_array(inputs))
        weights, weight_scales = _round_rows(_array(weight))
        ctx.operands = rows, row_scales, _array(weight)
        return _multiply(rows, weights.T, row_scales, weight_scales, _array(bias))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        rows, row_scales, weight = ctx.operands
        ones, zeros = np.ones(weight.shape[0], np.float32), np.zeros(weight.shape[1], np.float32)
        errors, error_scales = _round_rows(_array(gradient))
        weights, weight_scales = _round_columns(weight, ones)
        # The weight gradient sums over rows, so their scales must be folded in before rounding.
        columns, column_scales = _round_columns(rows, row_scales * error_scales)
        return (
            _multiply(errors, weights, error_scales, weight_scales, zeros),
            _multiply(errors.T, columns, ones, column_scales, zeros),
            gradient.sum(0),
        )


def _array(tensor: Tensor) -> Floats:
    return tensor.detach().contiguous().numpy()


def _multiply(left: Bytes, right: Bytes, row_scales: Floats, column_scales: Floats, bias: Floats) -> Tensor:
    product = torch._int_mm(torch.from_numpy(left), torch.from_numpy(right)).numpy()
    return torch.from_numpy(_rescale(product, row_scales, column_scales, bias))


@njit(fastmath=True, nogil=True)
def _round_rows(values: Floats) -> tuple[Bytes, Floats]:
    rounded, scales = np.empty(values.shape, np.int8), np.empty(len(values), np.float32)
    bits = values.view(np.int32)
    for row in range(values.shape[0]):
        # Magnitudes order as their bit patterns do, and an integer maximum vectorises.
        top = np.int32(0)
        for column in range(values.shape[1]):
            top = max(top, np.int32(bits[row, column] & np.int32(0x7FFFFFFF)))
        scales[row] = (np.int32(top).view(np.float32) + np.float32(1e-15)) / np.float32(127)
        inverse = np.float32(1) / scales[row]
        for column in range(values.shape[1]):
            rounded[row, column] = np.int32(np.rint(values[row, column] * inverse))
    return rounded, scales


@njit(fastmath=True, nogil=True)
def _round_columns(values: Floats | Bytes, row_scales: Floats) -> tuple[Bytes, Floats]:
    rounded, top = np.empty(values.shape, np.int8), np.full(values.shape[1], 1e-30, np.float32)
    for row in range(values.shape[0]):
        scale = row_scales[row]
        for column in range(values.shape[1]):
            top[column] = max(top[column], abs(np.float32(values[row, column]) * scale))
    inverse = np.float32(127) / top
    for row in range(values.shape[0]):
        scale = row_scales[row]
        for column in range(values.shape[1]):
            rounded[row, column] = np.int32(
                np.rint(np.float32(values[row, column]) * scale * inverse[column])
            )
    return rounded, top / np.float32(127)


@njit(fastmath=True, nogil=True)
def _rescale(product: NDArray[np.int32], row_scales: Floats, column_scales: Floats, bias: Floats) -> Floats:
    result = product.view(np.float32)
    for row in range(product.shape[0]):
        scale = row_scales[row]
        for column in range(product.shape[1]):
            result[row, column] = (
                np.float32(product[row, column]) * scale * column_scales[column] + bias[column]
            )
    return result
