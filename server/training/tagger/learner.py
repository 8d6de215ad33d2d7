"""What the teacher and the student share: a step of training, and a score on held-out text."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import reduce
from itertools import accumulate

import torch
from torch import Tensor

from corrigo.english.grammar.tagger import OUTPUT_SIZES
from corrigo.models.torch_roberta import Roberta
from training.tagger.batches import Batch
from training.tagger.labels import IGNORED

WORD_WEIGHT = 0.5  # Of naming the word, beside finding the operation.


class Learner(ABC):
    """`weights` are those of the network that are trained."""

    rate: float
    batch_pieces: int

    def __init__(self, network: Roberta, names: Sequence[str]) -> None:
        self.network = network
        self.weights = {name: network.weights[name].clone().requires_grad_() for name in names}
        network.weights |= self.weights
        # Adam moves these from zero, so that each move can be reshaped before it is made.
        self._moves = {name: torch.zeros_like(weight) for name, weight in self.weights.items()}
        self.optimizer = torch.optim.Adam(self._moves.values(), betas=(0.9, 0.98), fused=True)

    @abstractmethod
    def loss(self, batch: Batch, progress: float) -> Tensor: ...

    def result(self) -> dict[str, Tensor]:
        return self.network.own_weights()

    def reshape(self, name: str, move: Tensor) -> Tensor:
        return move

    def step(self, batches: Sequence[Batch], share_of_rate: float, progress: float, pool: Executor) -> float:
        def differentiate(batch: Batch) -> tuple[float, dict[str, Tensor]]:
            loss = self.loss(batch, progress) / self.batch_pieces
            gradients = torch.autograd.grad(loss, list(self.weights.values()))
            return loss.item(), dict(zip(self.weights, gradients, strict=True))

        def gather(name: str) -> None:
            total = reduce(Tensor.add_, (each[name] for each in gradients))
            self._moves[name].zero_().grad = self.reshape(name, total)

        def move(name: str) -> None:
            self.weights[name].data.add_(self.reshape(name, self._moves[name]))

        losses, gradients = zip(*pool.map(differentiate, batches), strict=True)
        list(pool.map(gather, self.weights))
        torch.nn.utils.clip_grad_norm_(self._moves.values(), 2.0, foreach=True)
        self.optimizer.param_groups[0]["lr"] = self.rate * share_of_rate
        self.optimizer.step()
        list(pool.map(move, self.weights))
        return float(sum(losses)) / len(losses)


def new_head(name: str, base: Mapping[str, Tensor], hidden: int, sizes: Sequence[int]) -> dict[str, Tensor]:
    norm = base["embeddings.LayerNorm.weight"]
    layers = {"hidden": torch.nn.Linear(3 * len(norm), hidden), "output": torch.nn.Linear(hidden, sum(sizes))}
    # Most tokens are right, and starting there saves the first steps. KEEP comes first in each group.
    layers["output"].bias.data[[0, *accumulate(sizes[:-1])]] = 5
    return dict(torch.nn.ModuleDict(layers).to(norm.device).state_dict(prefix=f"{name}."))


def logits_of(network: Roberta, batch: Batch) -> tuple[list[Tensor], Sequence[Tensor]]:
    """The states after each layer, and the logits of the four columns of labels."""
    states = list(network.states(batch.ids))
    return states, network.head("head", states[-1], batch.first, batch.last).split(list(OUTPUT_SIZES), -1)


def label_loss(logits: Sequence[Tensor], labels: Tensor) -> Tensor:
    operation, replacement, gap, insertion = (
        torch.nn.functional.cross_entropy(each, column, ignore_index=IGNORED, reduction="sum")
        for each, column in zip(logits, labels.T, strict=True)
    )
    return operation + gap + WORD_WEIGHT * (replacement + insertion)


@torch.no_grad()
def validate(network: Roberta, validation: Sequence[Batch]) -> str:
    """The F0.5 of the tagger's own labels on held-out text, at the best threshold."""
    scores: list[tuple[float, bool]] = []
    wanted, loss = 0, 0.0
    for batch in validation:
        _, logits = logits_of(network, batch)
        loss += label_loss(logits, batch.labels).item()
        for column in (0, 2):
            probability, choice = logits[column].softmax(-1)[:, 1:].max(-1)
            gold, gold_word = batch.labels[:, column], batch.labels[:, column + 1]
            word = logits[column + 1].argmax(-1)
            right = (choice + 1 == gold) & ((gold_word == IGNORED) | (word == gold_word))
            scores += zip(probability.tolist(), right.tolist(), strict=True)
            wanted += int((gold > 0).sum())
    found = torch.tensor([right for _, right in sorted(scores, reverse=True)]).cumsum(0)
    best = (1.25 * found / (0.25 * wanted + torch.arange(1, len(found) + 1))).max()
    return f"held out: loss {loss / sum(batch.pieces for batch in validation):.4f}, F0.5 {100 * best:.1f}"
