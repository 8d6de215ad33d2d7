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
EXITS = (3, 4)  # After so many layers, a small head says whether the sentence needs the rest.
# A long sentence costs more to finish, and some token of it looks odd by chance, so its bar is higher.
_BAR_A_TOKEN, _HIGHEST_BAR = 0.014, 0.6


class Tags(NamedTuple):
    """Probabilities, a row for each token. The two tables of words hold given that a word is wanted."""

    operation: Floats
    replacement: Floats
    gap: Floats
    insertion: Floats


class Tagger:
    def __init__(self, store: ModelStore, weights: Path = WEIGHTS) -> None:
        self._encoder = Encoder(store, weights, stops=EXITS)
        self._pieces = lru_cache(8000)(self._encoder.pieces)
        folder = store.compiled(
            DISTILROBERTA, "heads", "corrigo.models.compiler.heads:compile_heads", weights
        )
        self._heads = {path.stem: Session(path) for path in folder.glob("*.onnx")}

    def tag(self, words: Sequence[str]) -> Tags | None:
        """None if the sentence is plainly clean."""
        reading = read(words, self._pieces)
        stages = self._encoder.states(reading.piece_ids)
        for layers, states in zip(EXITS, stages, strict=False):
            if looks_clean(self._head(f"exits.{layers}", states, reading)):
                return None
        logits = self._head("head", next(stages), reading)
        return Tags(*map(softmax, np.split(logits, np.cumsum(OUTPUT_SIZES)[:-1], axis=1)))

    def _head(self, name: str, states: Floats, reading: Reading) -> Floats:
        first, last = np.array(reading.first_pieces, np.int64), np.array(reading.last_pieces, np.int64)
        return self._heads[name].run(states=states, first=first, last=last)[0]


def looks_clean(error_logits: Floats) -> bool:
    bar = min(_BAR_A_TOKEN * (len(error_logits) + 1), _HIGHEST_BAR)
    return bool(error_logits.max() < np.log(bar / (1 - bar)))


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Floats = weights / weights.sum(-1, keepdims=True)
    return shares
