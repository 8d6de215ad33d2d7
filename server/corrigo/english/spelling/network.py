"""The small networks that weigh the evidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Network(NamedTuple):
    """A linear model, corrected by one hidden layer. The first column of the weights is the linear part."""

    weights: NDArray[np.float64]
    biases: NDArray[np.float64]
    output: NDArray[np.float64]

    def __call__(self, rows: Sequence[Sequence[float]]) -> list[float]:
        """One log-odds a row."""
        hidden = np.array(rows, float) @ self.weights + self.biases
        scores: list[float] = (hidden[:, 0] + np.tanh(hidden[:, 1:]) @ self.output).tolist()
        return scores


class Networks(NamedTuple):
    rank: Network
    detect: Network
    rank_in_context: Network
    detect_in_context: Network
