"""The tagger in torch: the base encoder with low-rank adapters, and the heads."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import RobertaModel

from corrigo.english.grammar.operations import Gap, Operation
from corrigo.english.grammar.tagger import EXITS, OUTPUT_SIZES

RANK = 32
_HIDDEN = 384
_EXIT_HIDDEN = 96
_OUTLIERS = 8


class Output(NamedTuple):
    operation: Tensor
    replacement: Tensor
    gap: Tensor
    insertion: Tensor
    exits: list[Tensor]


class Network(nn.Module):
    def __init__(self, base: str, revision: str, int8: bool) -> None:
        super().__init__()
        self.base = RobertaModel.from_pretrained(
            base,
            revision=revision,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.base.requires_grad_(False)
        for module in list(self.base.encoder.modules()):
            if isinstance(module, nn.LayerNorm):
                module.requires_grad_(True)
            for name, child in module.named_children():
                if isinstance(child, nn.Linear):
                    setattr(module, name, _Adapted(child, int8))
        width = self.base.config.hidden_size
        self.head = _Head(width, _HIDDEN, sum(OUTPUT_SIZES))
        self.exits = nn.ModuleDict({str(layers): _Head(width, _EXIT_HIDDEN, 1) for layers in EXITS})
        with torch.no_grad():
            # Most tokens are right, and starting there saves the first steps.
            self.head.output.bias[Operation.KEEP] = 6
            self.head.output.bias[OUTPUT_SIZES[0] + OUTPUT_SIZES[1] + Gap.KEEP] = 4
            for head in self.exits.children():
                head.get_parameter("output.bias").fill_(-2.5)

    def forward(self, ids: Tensor, mask: Tensor, first: Tensor, last: Tensor, is_token: Tensor) -> Output:
        """`first` and `last` index each token's pieces. Logits come for all rows' tokens in order."""
        states = [self.base.embeddings(ids)]
        for layer in self.base.encoder.layer:
            states.append(layer(states[-1], mask[:, None, None, :]))
        rows = torch.arange(len(ids), device=ids.device)[:, None]

        def apply(head: nn.Module, state: Tensor) -> Tensor:
            around = [
                state[rows, first - 1],
                (state[rows, first] + state[rows, last]) / 2,
                state[rows, last + 1],
            ]
            logits: Tensor = head(torch.cat(around, -1)[is_token])
            return logits

        exits = [apply(self.exits[str(layers)], states[layers])[:, 0] for layers in EXITS]
        operation, replacement, gap, insertion = torch.split(
            apply(self.head, states[-1]), list(OUTPUT_SIZES), -1
        )
        return Output(operation, replacement, gap, insertion, exits)

    def trained(self) -> dict[str, nn.Parameter]:
        """What we ship, under the names that the engine reads."""
        return {name.removeprefix("base."): p for name, p in self.named_parameters() if p.requires_grad}


class _Head(nn.Module):
    def __init__(self, width: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(3 * width, hidden)
        self.output = nn.Linear(hidden, outputs)

    def forward(self, features: Tensor) -> Tensor:
        logits: Tensor = self.output(nn.functional.silu(self.hidden(features)))
        return logits


class _Adapted(nn.Module):
    def __init__(self, linear: nn.Linear, int8: bool) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias.requires_grad_(True)
        self.lora_down = nn.Parameter(torch.randn(RANK, linear.in_features) / linear.in_features**0.5)
        self.lora_up = nn.Parameter(torch.zeros(linear.out_features, RANK))
        self.products = (_int8_product(self.weight), _int8_product(self.weight.T)) if int8 else None

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, 1)
        frozen: Callable[..., Tensor] = _Frozen.apply
        base = frozen(rows, *self.products) if self.products else rows @ self.weight.T
        adapted = base.add_(self.bias).addmm_(rows @ self.lora_down.T, self.lora_up.T)
        return adapted.view(*inputs.shape[:2], -1)


def _int8_product(weight: Tensor) -> Callable[[Tensor], Tensor]:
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


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forward: Callable[[Tensor], Tensor], backward: Any) -> Tensor:
        context.product = backward
        return forward(rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.product(gradient), None, None
