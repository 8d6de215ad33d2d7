"""A published model's configuration and weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Teaches numpy the bfloat16 that some weights are stored in.
import numpy as np
from safetensors import safe_open

from corrigo.models.runtime import Floats


class Checkpoint:
    """Tensors are read one at a time, to keep the first run's memory low. `trained` ones replace them."""

    def __init__(self, folder: Path, prefix: str, trained: Mapping[str, Floats] | None = None) -> None:
        self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
        self._path, self._prefix, self._trained = folder / "model.safetensors", prefix, trained or {}

    def __getitem__(self, name: str) -> Floats:
        if name in self._trained:
            return self._trained[name]
        with safe_open(self._path, "numpy") as file:
            names = file.keys()
            tensor = file.get_tensor(name if name in names else self._prefix + name)
            return np.require(tensor, np.float32, "W")

    def affine(self, module: str) -> tuple[Floats, Floats]:
        return self[f"{module}.weight"], self[f"{module}.bias"]
