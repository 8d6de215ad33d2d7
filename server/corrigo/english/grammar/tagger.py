"""Runs the edit tagger: the adapted encoder, then its small heads."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corrigo.english.grammar.operations import WORDS, Gap, Operation
from corrigo.english.grammar.reading import Reading, read
from corrigo.models.encoder import Encoder
from corrigo.models.runtime import Floats, Session
from corrigo.models.store import DISTILROBERTA, ModelStore

WEIGHTS = Path(__file__).parents[1] / "data" / "tagger.safetensors"
OUTPUT_SIZES = (len(Operation), len(WORDS), len(Gap), len(WORDS))
# A sentence is passed as clean after so many layers if no token's chance of an error reaches the bar.
EXITS = {3: 0.28, 4: 0.32}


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
        folder = store.compiled(
            DISTILROBERTA, "heads", "corrigo.models.compiler.heads:compile_heads", weights
        )
        self._heads = {path.stem: Session(path) for path in folder.glob("*.onnx")}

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
        first, last = np.array(reading.first_pieces, np.int64), np.array(reading.last_pieces, np.int64)
        return self._heads[name].run(states=states, first=first, last=last)[0]


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Floats = weights / weights.sum(-1, keepdims=True)
    return shares
