"""Fits one of the speller's networks to choices between rows of evidence and "none of them"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from corrigo.english.spelling.network import Network

_PENALTY = 1.5  # On the squares of the weights, against the summed loss.
_STEPS = 200


class Choice(NamedTuple):
    rows: Sequence[Sequence[float]]
    right: Sequence[bool]  # All false if none is.
    weight: float


def fit(name: str, choices: Sequence[Choice], hidden: int) -> Network:
    """Maximises the softmax likelihood of the right rows, where "none" scores zero."""
    rows = np.array([row for choice in choices for row in choice.rows], np.float32)
    right = np.array([flag for choice in choices for flag in choice.right])
    weights = np.array([choice.weight for choice in choices])
    owner = np.repeat(np.arange(len(choices)), [len(choice.rows) for choice in choices])
    none_is_right = np.bincount(owner, right) == 0
    # A rare flag is not scaled up, or the penalty would not hold it.
    mean, scale = rows.mean(0), np.maximum(rows.std(0), 0.4)
    inputs = np.column_stack([(rows - mean) / scale, np.ones(len(rows), np.float32)])
    shape = (inputs.shape[1], hidden + 1)
    penalty = np.full(shape, _PENALTY)
    penalty[:, 0] /= 10
    penalties = np.concatenate([penalty.ravel(), np.full(hidden, _PENALTY)])

    def loss_and_gradient(parameters: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        first, output = parameters[:-hidden].reshape(shape), parameters[-hidden:]
        sums = inputs @ first.astype(np.float32)
        activations = np.tanh(sums[:, 1:])
        odds = np.exp(np.clip(sums[:, 0] + activations @ output, -60, 60))
        everything, wanted = 1 + np.bincount(owner, odds), none_is_right + np.bincount(owner, odds * right)
        slope = (weights[owner] * odds * (1 / everything[owner] - right / wanted[owner])).astype(np.float32)
        slopes = np.column_stack([slope, np.outer(slope, output.astype(np.float32)) * (1 - activations**2)])
        gradient = np.concatenate([(inputs.T @ slopes).ravel(), slope @ activations])
        loss = weights @ np.log(everything / wanted) + penalties @ parameters**2
        return loss, gradient + 2 * penalties * parameters

    start = np.random.default_rng(0).normal(0, 0.1, len(penalties))
    result = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    print(f"{name}: {len(choices):,} examples, loss {result.fun / weights.sum():.4f}", flush=True)
    first = result.x[:-hidden].reshape(shape)
    return Network(first[:-1] / scale[:, None], first[-1] - (mean / scale) @ first[:-1], result.x[-hidden:])
