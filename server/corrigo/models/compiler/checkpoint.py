"""A published model's configuration, weights and vocabulary."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Teaches numpy the bfloat16 that some weights are stored in.
import numpy as np
from safetensors import safe_open

from corrigo.models.runtime import Floats


class Checkpoint:
    """Tensors are read one at a time, to keep the first run's memory low."""

    def __init__(self, folder: Path, prefix: str, adapter: Path | None = None) -> None:
        self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
        self._path, self._prefix, self._adapter = folder / "model.safetensors", prefix, adapter
        self._names = _names(self._path)
        self._adapted = _names(adapter) if adapter else set()

    def __getitem__(self, name: str) -> Floats:
        """The tensor, with the adapter's replacement or low-rank update applied."""
        if self._adapter and name.startswith("encoder.") and name in self._adapted:
            tensor = _read(self._adapter, name)
        else:
            tensor = _read(self._path, name if name in self._names else self._prefix + name)
        module, _, kind = name.rpartition(".")
        if self._adapter and kind == "weight" and f"{module}.lora_up" in self._adapted:
            tensor += _read(self._adapter, f"{module}.lora_up") @ _read(self._adapter, f"{module}.lora_down")
        return tensor

    def affine(self, module: str) -> tuple[Floats, Floats]:
        return self[f"{module}.weight"], self[f"{module}.bias"]


def _names(path: Path) -> set[str]:
    with safe_open(path, "numpy") as file:
        return set(file.keys())


def _read(path: Path, name: str) -> Floats:
    with safe_open(path, "numpy") as file:
        return np.require(file.get_tensor(name), np.float32, "W")
