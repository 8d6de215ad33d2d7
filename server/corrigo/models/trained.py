"""The file of weights that we train. Matrices are bytes, with a scale for each row and each column."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from corrigo.models.runtime import Floats

_ROWS, _COLUMNS = ".rows", ".columns"


def read_trained(path: Path) -> dict[str, Floats]:
    stored = load_file(path)
    return {
        name: tensor * stored[name + _ROWS] * stored[name + _COLUMNS] if tensor.dtype == np.int8 else tensor
        for name, tensor in stored.items()
        if not name.endswith((_ROWS, _COLUMNS))
    }


def write_trained(path: Path, weights: Mapping[str, Floats], loudness: Mapping[str, Floats]) -> None:
    """`loudness` has the size of each input of each matrix. A loud input gets finer steps."""
    stored = {name: tensor for name, tensor in weights.items() if name not in loudness}
    for name, sizes in loudness.items():
        columns = 1 / np.sqrt(np.maximum(sizes / np.median(sizes), 1))
        rows = np.abs(weights[name] / columns).max(axis=1, keepdims=True) / 127
        integers = np.rint(weights[name] / columns / rows).astype(np.int8)
        stored |= {name: integers, name + _ROWS: rows, name + _COLUMNS: columns}
    save_file(stored, path)
