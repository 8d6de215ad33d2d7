"""RoBERTa in torch, over a plain table of weights. The GPU runs it, and the tagger is trained on it."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import gelu, layer_norm, linear, scaled_dot_product_attention, silu

LAYERS = tuple(f"encoder.layer.{index}" for index in range(6))
PADDING = 1


def published_weights(folder: Path, device: str) -> dict[str, Tensor]:
    weights = load_file(folder / "model.safetensors", device)
    kept = ("roberta.embeddings.", "roberta.encoder.", "lm_head.")
    own = {name.removeprefix("roberta."): w for name, w in weights.items() if name.startswith(kept)}
    return own | {"head_size": torch.tensor(64)}


class Roberta:
    """The names are those of transformers. Layers may differ in their numbers of heads and neurons."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self.weights, self.head_size = dict(weights), int(weights["head_size"])

    def own_weights(self) -> dict[str, Tensor]:
        """All but what it still shares with the published model."""
        shared = ("embeddings.", "lm_head.")
        return {
            name: w.detach().contiguous() for name, w in self.weights.items() if not name.startswith(shared)
        }

    def states(self, ids: Tensor) -> Iterator[Tensor]:
        """The states [texts, pieces, width] after each layer."""
        states, mask = self.embed(ids), ids != PADDING
        for layer in LAYERS:
            states = self.finish(f"{layer}.attention.output", self.attend(layer, states, mask), states)
            states = self.finish(f"{layer}.output", self.expand(layer, states), states)
            yield states

    def embed(self, ids: Tensor) -> Tensor:
        words, positions, types = (
            self.weights[f"embeddings.{table}_embeddings.weight"]
            for table in ("word", "position", "token_type")
        )
        return self.norm("embeddings", words[ids] + positions[PADDING + 1 :][: ids.shape[1]] + types[0])

    def attend(self, layer: str, states: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            self.linear(f"{layer}.attention.self.{part}", states)
            .unflatten(-1, (-1, self.head_size))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        return scaled_dot_product_attention(query, key, value, mask[:, None, None]).transpose(1, 2).flatten(2)

    def expand(self, layer: str, states: Tensor) -> Tensor:
        return gelu(self.linear(f"{layer}.intermediate.dense", states))

    def finish(self, module: str, inner: Tensor, states: Tensor) -> Tensor:
        return self.norm(module, self.linear(f"{module}.dense", inner) + states)

    def head(self, name: str, states: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """A row for each token of each text. `first` and `last` index its pieces, and are padded with 0."""
        texts, is_token = torch.arange(len(states), device=states.device)[:, None], first > 0
        own = (states[texts, first] + states[texts, last]) / 2
        around = torch.cat([states[texts, first - 1], own, states[texts, last + 1]], -1)[is_token]
        return self.linear(f"{name}.output", silu(self.linear(f"{name}.hidden", around)))

    def predict(self, states: Tensor, pieces: int) -> tuple[Tensor, Tensor]:
        """The masked model's last states, and the logits of the first so many pieces."""
        weights, states = self.weights, gelu(self.linear("lm_head.dense", states))
        norm = weights["lm_head.layer_norm.weight"], weights["lm_head.layer_norm.bias"]
        states = layer_norm(states, norm[0].shape, *norm)
        words, biases = weights["embeddings.word_embeddings.weight"], weights["lm_head.bias"]
        return states, linear(states, words[:pieces], biases[:pieces])

    def linear(self, module: str, inputs: Tensor) -> Tensor:
        return linear(inputs, self.weights[f"{module}.weight"], self.weights[f"{module}.bias"])

    def norm(self, module: str, states: Tensor) -> Tensor:
        weight, bias = (self.weights[f"{module}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return layer_norm(states, weight.shape, weight, bias)
