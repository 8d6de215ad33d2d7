"""The full-size tagger: the base encoder with low-rank adapters, and a head."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor

from corrigo.english.grammar.tagger import OUTPUT_SIZES
from corrigo.models.torch_roberta import Roberta
from training.tagger.batches import Batch
from training.tagger.int8 import Frozen, int8_product
from training.tagger.learner import Learner, label_loss, logits_of, new_head

_RANK = 32
_HIDDEN = 384


class Teacher(Learner):
    rate = 6e-4
    batch_pieces = 400

    def __init__(self, base: Mapping[str, Tensor]) -> None:
        self._modules = [name.removesuffix(".weight") for name in base if _is_adapted(name, base)]
        new = new_head("head", base, _HIDDEN, OUTPUT_SIZES)
        for module in self._modules:
            weight = base[f"{module}.weight"]
            new[f"{module}.lora_down"] = torch.randn_like(weight[:_RANK]) / weight.shape[1] ** 0.5
            new[f"{module}.lora_up"] = weight.new_zeros(len(weight), _RANK)
        vectors = [name for name, tensor in base.items() if name.startswith("encoder.") and tensor.ndim == 1]
        super().__init__(_Adapted({**base, **new}, self._modules), [*new, *vectors])

    def loss(self, batch: Batch, progress: float) -> Tensor:
        return label_loss(logits_of(self.network, batch)[1], batch.labels)

    def result(self) -> dict[str, Tensor]:
        """The adapters are merged in."""
        weights = super().result()
        for module in self._modules:
            change = weights.pop(f"{module}.lora_up") @ weights.pop(f"{module}.lora_down")
            weights[f"{module}.weight"] = weights[f"{module}.weight"] + change
        return weights


def _is_adapted(name: str, base: Mapping[str, Tensor]) -> bool:
    return name.startswith("encoder.") and base[name].ndim == 2


class _Adapted(Roberta):
    def __init__(self, weights: Mapping[str, Tensor], modules: list[str]) -> None:
        super().__init__(weights)
        frozen = {module: weights[f"{module}.weight"] for module in modules}
        self._products = {m: (int8_product(w), int8_product(w.T)) for m, w in frozen.items() if w.is_cpu}

    def linear(self, module: str, inputs: Tensor) -> Tensor:
        if f"{module}.lora_up" not in self.weights:
            return super().linear(module, inputs)
        rows = inputs.flatten(0, 1)
        bias, down, up = (self.weights[f"{module}.{part}"] for part in ("bias", "lora_down", "lora_up"))
        frozen: Callable[..., Tensor] = Frozen.apply
        base = frozen(rows, *self._products[module]) + bias if rows.is_cpu else super().linear(module, rows)
        return base.addmm_(rows @ down.T, up.T).view(*inputs.shape[:2], -1)
