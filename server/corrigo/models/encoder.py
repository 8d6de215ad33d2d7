"""The tagger's network: a narrow RoBERTa in stages, each ending in a head, so that it can stop early."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from corrigo.models.runtime import Floats, Session, Vocabulary, load_vocabulary
from corrigo.models.store import DISTILROBERTA, ModelStore

START, END, MASK = 0, 2, 50264
COMPILER = "corrigo.models.compiler.roberta"


_FURTHER_BACK = 3  # So many more pieces before a doubtful token are updated, for a verb's subject lies there.
Indices = NDArray[np.int64]


class Reading(NamedTuple):
    piece_ids: list[int]  # From START to END, and at most 512.
    first_pieces: list[int]  # Of each token.
    last_pieces: list[int]


class Run(Protocol):
    """One sentence on its way through the stages."""

    def advance(self, tokens: Indices) -> Floats:
        """The next head's logits for these tokens, which must be among those of the last call."""


Encoder = Callable[[Reading], Run]


def load_encoder(store: ModelStore, weights: Path, exits: Sequence[int]) -> Encoder:
    if store.device:
        from corrigo.models.on_device import DeviceEncoder

        return DeviceEncoder(store, weights, exits)
    folder = store.compiled(DISTILROBERTA, "encoder", f"{COMPILER}:compile_encoder", weights, tuple(exits))
    stages = [Session(folder / f"stage{stage}.onnx") for stage in range(len(exits) + 1)]
    return partial(_Int8Run, stages, roberta_vocabulary(store))


def head_names(exits: Sequence[int], layers: int) -> dict[int, str]:
    """Each head, by the number of layers that it follows."""
    return {**{count: f"exits.{count}" for count in exits}, layers: "head"}


def roberta_vocabulary(store: ModelStore) -> Vocabulary:
    """The one copy that every encoder and masked language model in the process shares."""
    return load_vocabulary(store.compiled(DISTILROBERTA, "vocabulary", f"{COMPILER}:compile_vocabulary"))


def pieces_around(first: Indices, last: Indices) -> Indices:
    """What a head reads of each token: the piece before it, its first, its last, and the one after."""
    return np.array([first - 1, first, last, last + 1])


class _Int8Run:
    """After the first stage, it updates only the pieces around the chosen tokens, but reads all."""

    def __init__(self, stages: Sequence[Session], vocabulary: Vocabulary, reading: Reading) -> None:
        self._stages, self._has_started = iter(stages), False
        self._states = vocabulary.embed(reading.piece_ids)
        self._around = pieces_around(*np.array(reading[1:], np.int64))

    def advance(self, tokens: Indices) -> Floats:
        stage, around = next(self._stages), self._around[:, tokens]
        if self._has_started:
            order, updated = self._busy_first(around)
            rows = np.argsort(order)
            states, logits = stage.run(states=self._states[:, order], updated=updated, around=rows[around])
            self._states = states[:, rows]
        else:
            self._states, logits = stage.run(states=self._states, around=around)
        self._has_started = True
        return logits.squeeze(0)

    def _busy_first(self, around: Indices) -> tuple[Indices, Indices]:
        """An order of the pieces that starts with those to update, and their number."""
        is_idle = np.ones(self._states.shape[1], bool)
        is_idle[0] = False  # START holds what attention has nowhere else to put.
        for before, after in around[[0, -1]].T.tolist():
            is_idle[max(before - _FURTHER_BACK, 0) : after + 1] = False
        return np.argsort(is_idle, kind="stable"), np.array([np.sum(~is_idle)], np.int64)
