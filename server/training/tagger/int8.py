"""Products with frozen weights, in int8, for training on a processor."""

import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

_OUTLIERS = 8


def int8_product(weight: Tensor) -> Callable[[Tensor], Tensor]:
    """On a processor, nearly twice as fast as fp32, with noise far below the gradient's own."""
    # Seven bits for the weights, since eight can saturate without VNNI.
    scales = weight.abs().amax(1).double() / 63
    with warnings.catch_warnings(action="ignore"):
        quantized = torch.quantize_per_channel(
            weight.contiguous(), scales, torch.zeros_like(scales).long(), 0, torch.qint8
        )
        packed = torch.ops.quantized.linear_prepack(quantized, None)

    def product(rows: Tensor) -> Tensor:
        # A few channels are tens of times larger than the rest, and would use up the range.
        outliers = rows[:128].abs().mean(0).topk(_OUTLIERS).indices
        rest = rows.index_fill(1, outliers, 0)
        scale = torch.maximum(rest.amax(1, keepdim=True), -rest.amin(1, keepdim=True)).clamp_min_(1e-20)
        result: Tensor = torch.ops.quantized.linear_dynamic(rest.mul_(1 / scale), packed, False)
        return result.mul_(scale).addmm_(rows[:, outliers], weight[:, outliers].T)

    return product


class Frozen(torch.autograd.Function):
    """One product on the way forward, and another for the gradient."""

    @staticmethod
    def forward(context: Any, rows: Tensor, forward: Callable[[Tensor], Tensor], backward: Any) -> Tensor:
        context.product = backward
        return forward(rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.product(gradient), None, None
