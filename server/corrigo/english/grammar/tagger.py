"""Runs the edit tagger: as many layers as the sentence needs."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corrigo.english.grammar.operations import WORDS, Gap, Operation
from corrigo.english.grammar.reading import read
from corrigo.models.encoder import load_encoder, roberta_vocabulary
from corrigo.models.runtime import Floats
from corrigo.models.store import ModelStore

WEIGHTS = Path(__file__).parents[1] / "data" / "tagger.safetensors"
OUTPUT_SIZES = (len(Operation), len(WORDS), len(Gap), len(WORDS))
_OUTPUT_ENDS = tuple(accumulate(OUTPUT_SIZES[:-1]))
EXIT_SIZES = (len(Operation), len(Gap))
EXITS = (3, 4)  # After so many layers, a small head says whether the sentence needs the rest.
# A long sentence costs more to finish, and some token of it looks odd by chance, so its bar is higher.
_BAR_A_TOKEN, _HIGHEST_BAR = 0.009, 0.4
_LEAST_SUSPICION = 0.05  # Only such tokens go on to the next layers.
# The masked LM can make a finding of a faint suspicion of a slip, and nothing mends a rephrasing.
_WORTH = np.ones(len(Operation), np.float32)
_WORTH[[Operation.KEEP, Operation.REPHRASE, Operation.SLIP]] = 0, 0, 5


class Tags(NamedTuple):
    """Probabilities, a row for each token. The two tables of words hold given that a word is wanted."""

    operation: Floats
    replacement: Floats
    gap: Floats
    insertion: Floats


class Tagger:
    def __init__(self, store: ModelStore, weights: Path = WEIGHTS) -> None:
        self._pieces = roberta_vocabulary(store).pieces
        self._encoder = load_encoder(store, weights, EXITS)

    def tag(self, words: Sequence[str]) -> Tags | None:
        """None if the sentence is plainly clean."""
        run, tokens = self._encoder(read(words, self._pieces)), np.arange(len(words))
        for _exit in EXITS:
            suspicions = _suspicions(run.advance(tokens))
            if suspicions.max() < min(_BAR_A_TOKEN * (len(words) + 1), _HIGHEST_BAR):
                return None
            tokens = tokens[suspicions >= min(_LEAST_SUSPICION, suspicions.max())]
        tags = Tags(*(np.zeros((len(words), size), np.float32) for size in OUTPUT_SIZES))
        tags.operation[:, Operation.KEEP] = tags.gap[:, Gap.KEEP] = 1
        for table, logits in zip(tags, np.split(run.advance(tokens), _OUTPUT_ENDS, axis=1), strict=True):
            table[tokens] = softmax(logits)
        return tags


def _suspicions(logits: Floats) -> Floats:
    operation, gap = softmax(logits[:, : len(Operation)]), softmax(logits[:, len(Operation) :])
    suspicions: Floats = np.maximum((operation * _WORTH).max(axis=1), gap[:, Gap.KEEP + 1 :].max(axis=1))
    return suspicions


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Floats = weights / weights.sum(-1, keepdims=True)
    return shares
