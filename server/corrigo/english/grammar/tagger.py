"""Runs the edit tagger: the adapted encoder, then its small heads in numpy."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open

from corrigo.english.grammar.operations import WORDS, Gap, Operation
from corrigo.english.grammar.reading import Reading, read
from corrigo.models.encoder import Encoder
from corrigo.models.runtime import Floats
from corrigo.models.store import ModelStore

WEIGHTS = Path(__file__).parents[1] / "data" / "tagger.safetensors"
OUTPUT_SIZES = (len(Operation), len(WORDS), len(Gap), len(WORDS))
# A sentence is passed as clean after so many layers if no token's chance of an error reaches the bar.
EXITS = {3: 0.0, 4: 0.0}


class Tags(NamedTuple):
    """Probabilities, a row for each token. The two tables of words hold given that a word is wanted."""

    operation: Floats
    replacement: Floats
    gap: Floats
    insertion: Floats


class Tagger:
    def __init__(self, store: ModelStore, weights: Path = WEIGHTS) -> None:
        self._encoder = Encoder(store, weights, stops=tuple(EXITS))
        self._pieces = lru_cache(20_000)(self._encoder.pieces)
        with safe_open(weights, "numpy") as file:
            names = [name for name in file.keys() if not name.startswith("encoder.")]  # noqa: SIM118
            self._heads: Mapping[str, Floats] = {n: file.get_tensor(n).astype(np.float32) for n in names}

    def tag(self, words: Sequence[str]) -> Tags | None:
        """None if the sentence is plainly clean."""
        reading = read(words, self._pieces)
        stages = self._encoder.states(reading.piece_ids)
        for (layers, bar), states in zip(EXITS.items(), stages, strict=False):
            if 1 / (1 + np.exp(-self._head(f"exits.{layers}", states, reading).max())) < bar:
                return None
        logits = self._head("head", next(stages), reading)
        return Tags(*map(softmax, np.split(logits, np.cumsum(OUTPUT_SIZES)[:-1], axis=1)))

    def _head(self, name: str, states: Floats, reading: Reading) -> Floats:
        first, last = np.array(reading.first_pieces), np.array(reading.last_pieces)
        around = np.hstack([states[first - 1], (states[first] + states[last]) / 2, states[last + 1]])
        hidden = self._linear(f"{name}.hidden", around)
        return self._linear(f"{name}.output", hidden * (1 + np.tanh(hidden / 2)) / 2)  # SiLU

    def _linear(self, name: str, rows: Floats) -> Floats:
        return rows @ self._heads[f"{name}.weight"].T + self._heads[f"{name}.bias"]


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Floats = weights / weights.sum(-1, keepdims=True)
    return shares
