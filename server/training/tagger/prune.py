"""Cuts the teacher down to the student's shape, losing as little of its verdicts as one pass can.

Heads and neurons go in the order of least harm, and those that stay are refitted to stand in for them,
as in Optimal Brain Surgeon (Hassibi and Stork 1992) and ZipLM (Kurtic et al. 2023). Harm is measured
by how far the verdicts move, so what the base model knows of other matters goes first.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from corrigo.english.grammar.operations import Gap, Operation
from corrigo.english.grammar.tagger import OUTPUT_SIZES
from corrigo.models.torch_roberta import LAYERS, PADDING, Roberta
from training.tagger.batches import Batch

HEAD_SIZE = 48
_NEURONS_A_CUT = 64
_DAMPING = 0.02


class Shape(NamedTuple):
    """Of each layer."""

    heads: Sequence[int]
    neurons: Sequence[int]


class Goal(NamedTuple):
    """What one of the teacher's sublayers puts out for each piece, and how much errors there matter."""

    sums: Tensor
    importance: Tensor  # Of each piece. It adds up to 1.
    metric: Tensor  # The harm of an error e is |e @ metric|².


class Fit:
    """A weighted linear fit of `targets` to `inputs`, held near the teacher's own weights."""

    def __init__(self, inputs: Tensor, targets: Tensor, importance: Tensor) -> None:
        self._input_mean, self._target_mean = importance @ inputs, importance @ targets
        centred = inputs - self._input_mean
        weighted = centred.T * importance
        self.covariance, self._cross = weighted @ centred, weighted @ targets
        self._damping = _DAMPING * self.covariance.diag().mean()
        self.covariance.diagonal().add_(self._damping)

    def solve(self, prior: Tensor, kept: Tensor | slice = slice(None)) -> tuple[Tensor, Tensor]:
        cross = self._cross[kept] + self._damping * prior.T[kept]
        weight = torch.linalg.solve(self.covariance[kept][:, kept], cross).T.contiguous()
        return weight, self._target_mean - weight @ self._input_mean[kept]


def prune(teacher: Roberta, shape: Shape, batches: Sequence[Batch]) -> Roberta:
    goals = _goals(teacher, batches)
    student = Roberta(teacher.weights | {"head_size": torch.tensor(HEAD_SIZE)})
    masks = [batch.ids != PADDING for batch in batches]
    states = [student.embed(batch.ids) for batch in batches]

    def pieces(tensors: Sequence[Tensor]) -> Tensor:
        return torch.cat([tensor[mask] for tensor, mask in zip(tensors, masks, strict=True)])

    def fitted(inner: Sequence[Tensor], goal: Goal) -> Fit:
        # The target includes what earlier cuts got wrong, so that each sublayer makes up for them.
        return Fit(pieces(inner), goal.sums - pieces(states), goal.importance)

    for layer, heads, neurons in zip(LAYERS, *shape, strict=True):
        module = f"{layer}.attention.output"
        goal, prior = goals[module], teacher.weights[f"{module}.dense.weight"]
        fit = fitted([teacher.attend(layer, *each) for each in zip(states, masks, strict=True)], goal)
        kept = _survivors(fit, prior, goal, heads * teacher.head_size, teacher.head_size, 1)
        output = goal.metric.T @ fit.solve(prior, kept)[0]
        values = _narrow_heads(student, layer, kept, pieces(states), goal, fit, output, teacher.head_size)
        inner = [student.attend(layer, *each) for each in zip(states, masks, strict=True)]
        _set(student, f"{module}.dense", *fitted(inner, goal).solve(prior @ values.T))
        states = [student.finish(module, *each) for each in zip(inner, states, strict=True)]

        module = f"{layer}.output"
        goal, prior = goals[module], teacher.weights[f"{module}.dense.weight"]
        inner = [teacher.expand(layer, each) for each in states]
        fit = fitted(inner, goal)
        kept = _survivors(fit, prior, goal, neurons, 1, _NEURONS_A_CUT)
        _project(student, f"{layer}.intermediate.dense", torch.eye(prior.shape[1]).to(prior)[kept])
        _set(student, f"{module}.dense", *fit.solve(prior, kept))
        states = [student.finish(module, a[..., kept], each) for a, each in zip(inner, states, strict=True)]
    return student


class _Recorder(Roberta):
    sums: dict[str, Tensor]

    def norm(self, module: str, states: Tensor) -> Tensor:
        self.sums[module] = states.requires_grad_()
        return super().norm(module, states)


def _goals(teacher: Roberta, batches: Sequence[Batch]) -> dict[str, Goal]:
    recorder, seen = _Recorder(teacher.weights), []
    for batch in batches:
        recorder.sums, mask = {}, batch.ids != PADDING
        *_, states = recorder.states(batch.ids)
        probe = _probe(recorder.head("head", states, batch.first, batch.last))
        sums = list(recorder.sums.values())
        seen.append(
            [(s.detach()[mask], g[mask]) for s, g in zip(sums, torch.autograd.grad(probe, sums), strict=True)]
        )
    goals = {}
    for module, parts in zip(recorder.sums, zip(*seen, strict=True), strict=True):
        outputs, gradients = map(torch.cat, zip(*parts, strict=True))
        sizes = gradients.norm(dim=1) + 1e-12
        goals[module] = Goal(outputs, sizes / sizes.sum(), _roots(gradients.T / sizes @ gradients)[0])
    return goals


def _probe(logits: Tensor) -> Tensor:
    """A random sum of the logits, whose gradient has the Fisher information as its covariance."""
    parts = logits.split(list(OUTPUT_SIZES), -1)
    operation, replacement, gap, insertion = (part.detach().softmax(-1) for part in parts)
    # A word matters as far as one is wanted.
    wanted = (1, operation[:, [Operation.REPLACE]] / 2, 1, gap[:, [Gap.INSERT]] / 2)
    directions = []
    for chances, share in zip((operation, replacement, gap, insertion), wanted, strict=True):
        noise = (chances * share).sqrt() * torch.randn_like(chances).sign()
        directions.append(noise - chances * noise.sum(-1, keepdim=True))
    return (torch.cat(directions, -1) * logits).sum()


def _survivors(fit: Fit, prior: Tensor, goal: Goal, count: int, group: int, groups_a_cut: int) -> Tensor:
    """The `count` inputs that stay. They go in groups of neighbours."""
    weight = goal.metric.T @ fit.solve(prior)[0]
    inverse = torch.linalg.inv(fit.covariance.double()).float()
    alive = torch.arange(len(inverse), device=inverse.device)
    while len(alive) > count:
        members = torch.arange(len(alive), device=alive.device).view(-1, group)
        blocks, columns = inverse[members[:, :, None], members[:, None]], weight.T[members]
        harm = (torch.linalg.solve(blocks, columns) * columns).sum((1, 2))
        ranked = members[harm.argsort()]
        cut, rest = ranked[:groups_a_cut].flatten(), ranked[groups_a_cut:].flatten().sort().values
        stand_ins = torch.linalg.solve(inverse[cut][:, cut], inverse[cut][:, rest])
        weight = weight[:, rest] - weight[:, cut] @ stand_ins
        inverse, alive = inverse[rest][:, rest] - inverse[rest][:, cut] @ stand_ins, alive[rest]
    return alive


def _narrow_heads(
    student: Roberta,
    layer: str,
    kept: Tensor,
    states: Tensor,
    goal: Goal,
    fit: Fit,
    output: Tensor,
    size: int,
) -> Tensor:
    """Give each kept head the HEAD_SIZE directions that matter most. Returns the map of the values."""
    names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
    queries, keys = (student.linear(name, states) for name in names[:2])
    keys = keys - goal.importance @ keys  # What all keys share changes no attention.
    maps = []
    for head, columns in zip(kept.split(size), output.split(size, 1), strict=True):
        (query, query_inverse), (key, key_inverse) = (
            _roots(each[:, head].T * goal.importance @ each[:, head]) for each in (queries, keys)
        )
        left, strengths, right = torch.linalg.svd(query.T @ key)
        scales = (strengths[:HEAD_SIZE, None] * (HEAD_SIZE / size) ** 0.5).sqrt()
        value, value_inverse = _roots(fit.covariance[head][:, head])
        useful = torch.linalg.svd(columns @ value, full_matrices=False).Vh[:HEAD_SIZE]
        maps.append(
            (
                scales * left.T[:HEAD_SIZE] @ query_inverse.T,
                scales * right[:HEAD_SIZE] @ key_inverse.T,
                torch.linalg.qr(value_inverse @ useful.T).Q.T,
            )
        )
    choice = torch.eye(queries.shape[1]).to(queries)[kept]
    for name, blocks in zip(names, zip(*maps, strict=True), strict=True):
        projection: Tensor = torch.block_diag(*blocks) @ choice
        _project(student, name, projection)
    return projection


def _roots(covariance: Tensor) -> tuple[Tensor, Tensor]:
    """R with R @ R.T = covariance, and the inverse of R.T."""
    values, vectors = torch.linalg.eigh(covariance.double())
    sizes = (values.clamp_min(0) + 1e-3 * values.median()).sqrt()
    return (vectors * sizes).float(), (vectors / sizes).float()


def _project(model: Roberta, module: str, projection: Tensor) -> None:
    _set(model, module, *(projection @ model.weights[f"{module}.{part}"] for part in ("weight", "bias")))


def _set(model: Roberta, module: str, weight: Tensor, bias: Tensor) -> None:
    model.weights |= {f"{module}.weight": weight, f"{module}.bias": bias}
