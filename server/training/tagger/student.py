"""The tagger that ships: the pruned teacher, taught to give the teacher's states and verdicts again."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from corrigo.english.grammar.operations import Gap, Operation
from corrigo.english.grammar.tagger import EXIT_SIZES, EXITS
from corrigo.models.torch_roberta import PADDING, Roberta
from training.tagger.batches import Batch
from training.tagger.int8 import int8_product
from training.tagger.learner import WORD_WEIGHT, Learner, label_loss, logits_of, new_head

_LABEL_SHARE = 0.5  # The rest of each target is the teacher's opinion.
_EXIT_HIDDEN, _EXIT_WEIGHT = 96, 0.4
# The states say far more than the verdicts do, but a narrow network has no room for all of it in the end.
_FIRST_STATE_WEIGHT, _LAST_STATE_WEIGHT = 1.5, 0.3
_MATCHED_LAYERS = (2, 4, 6)
_DAMPED_DIRECTIONS = 96


class Student(Learner):
    rate = 2e-4
    batch_pieces = 640

    def __init__(self, network: Roberta, teacher: Roberta, sample: Sequence[Batch]) -> None:
        for layers in EXITS:
            network.weights = (
                new_head(f"exits.{layers}", network.weights, _EXIT_HIDDEN, EXIT_SIZES) | network.weights
            )
        super().__init__(network, [name for name, weight in network.own_weights().items() if weight.ndim])
        self._teacher = _Int8(teacher.weights) if sample[0].ids.is_cpu else teacher
        with torch.no_grad():
            self._dampers = _dampers(network, sample)
            seen = [[s[batch.ids != PADDING] for s in self._teacher.states(batch.ids)] for batch in sample]
        self._spreads = [torch.cat(states).std(0) for states in zip(*seen, strict=True)]

    def loss(self, batch: Batch, progress: float) -> Tensor:
        with torch.no_grad():
            wanted_states, wanted = logits_of(self._teacher, batch)
            operation, replacement, gap, insertion = (each.softmax(-1) for each in wanted)
        states, logits = logits_of(self.network, batch)
        opinions = (
            operation,
            replacement * operation[:, [Operation.REPLACE]] * WORD_WEIGHT,
            gap,
            insertion * gap[:, [Gap.INSERT]] * WORD_WEIGHT,
        )
        imitation = sum(cross_entropy(*pair, reduction="sum") for pair in zip(logits, opinions, strict=True))
        loss = _LABEL_SHARE * label_loss(logits, batch.labels) + (1 - _LABEL_SHARE) * imitation

        for guess in _exit_logits(self.network, states, batch):
            for column, each in zip((0, 2), guess.split(list(EXIT_SIZES), -1), strict=True):
                by_label = cross_entropy(each, batch.labels[:, column], reduction="sum")
                by_opinion = cross_entropy(each, opinions[column], reduction="sum")
                loss += _EXIT_WEIGHT * by_opinion.lerp(by_label, _LABEL_SHARE)

        weight = _FIRST_STATE_WEIGHT * (_LAST_STATE_WEIGHT / _FIRST_STATE_WEIGHT) ** progress
        for index in (layers - 1 for layers in _MATCHED_LAYERS):
            error = (states[index] - wanted_states[index])[batch.ids != PADDING] / self._spreads[index]
            loss += weight / len(_MATCHED_LAYERS) * error.square().mean(-1).sum()
        return loss

    def reshape(self, name: str, move: Tensor) -> Tensor:
        if name not in self._dampers:
            return move
        directions, cuts = self._dampers[name]
        return move.addmm_(move @ directions * cuts, directions.T, alpha=-1)


def _dampers(network: Roberta, sample: Sequence[Batch]) -> dict[str, tuple[Tensor, Tensor]]:
    """The loudest directions of each matrix's input, and how much to cut its moves along each.

    A few directions are hundreds of times as loud as the rest, and would hold the rate down for all.
    """
    dampers = {}
    for name, rows in inputs_of(network, sample).items():
        _, sizes, directions = torch.svd_lowrank(rows, _DAMPED_DIRECTIONS)
        dampers[name] = directions.contiguous(), 1 - sizes[-1] / sizes
    return dampers


def inputs_of(network: Roberta, sample: Sequence[Batch]) -> dict[str, Tensor]:
    """The rows that reach each matrix."""
    inputs: dict[str, list[Tensor]] = {}

    class Listener(Roberta):
        def linear(self, module: str, rows: Tensor) -> Tensor:
            inputs.setdefault(f"{module}.weight", []).append(rows.flatten(0, -2))
            return super().linear(module, rows)

    listener = Listener(network.weights)
    for batch in sample:
        _exit_logits(listener, logits_of(listener, batch)[0], batch)
    return {name: torch.cat(rows) for name, rows in inputs.items()}


def _exit_logits(network: Roberta, states: Sequence[Tensor], batch: Batch) -> list[Tensor]:
    return [network.head(f"exits.{n}", states[n - 1], batch.first, batch.last) for n in EXITS]


class _Int8(Roberta):
    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        super().__init__(weights)
        self._products = {
            name.removesuffix(".weight"): int8_product(weight)
            for name, weight in weights.items()
            if name.startswith("encoder.") and weight.ndim == 2
        }

    def linear(self, module: str, inputs: Tensor) -> Tensor:
        if module not in self._products:
            return super().linear(module, inputs)
        product = self._products[module](inputs.flatten(0, 1))
        return product.add_(self.weights[f"{module}.bias"]).view(*inputs.shape[:2], -1)
