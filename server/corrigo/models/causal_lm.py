"""What comes next in a text, by SmolLM2. A text that grows costs only its new pieces."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corrigo.models.runtime import Floats, Session, Vocabulary
from corrigo.models.store import SMOLLM, ModelStore

# A line end: the model predicts a paragraph better after this than after its end-of-text piece.
START = 198
MAX_PIECES = 256
# Added to an attention score, this hides a piece.
_HIDDEN = -1e9


@dataclass(frozen=True, slots=True)
class Reading:
    """A text that the model has read."""

    pieces: list[int]
    past: list[Floats]  # Each layer's keys and values, as [1, heads, pieces, width].
    next: Floats  # log P of every piece that may follow.
    branches: dict[int, Floats] = field(default_factory=dict)  # The same, after one more piece.


class CausalLM:
    def __init__(self, store: ModelStore) -> None:
        self.folder = store.compiled(SMOLLM, "causal-lm", "corrigo.models.compiler.llama:compile_causal_lm")
        self.vocabulary = Vocabulary(self.folder)
        self._session = Session(self.folder / "model.onnx")
        past = empty_past(json.loads((self.folder / "config.json").read_bytes()))
        self._latest = Reading([], past, np.empty(0, np.float32))

    def read(self, text: str) -> Reading:
        """Read the end of `text`, going on from what it shares with the text read last."""
        # One piece is left for `branch`.
        pieces = [START, *self.vocabulary.split(text)[2 - MAX_PIECES :]]
        latest = self._latest
        if pieces == latest.pieces:
            return latest
        shared = sum(takewhile(bool, map(eq, pieces[:-1], latest.pieces)))
        past = [part[:, :, :shared] for part in latest.past]
        *present, scores = self._session.run(**sequence_inputs(self.vocabulary.embed(pieces[shared:]), past))
        reading = self._latest = Reading(pieces, present, scores[0, 0])
        return reading

    def branch(self, reading: Reading, pieces: Sequence[int]) -> None:
        """Add to `reading.branches` what follows each of these alternative next pieces, in one pass."""
        new = [piece for piece in pieces if piece not in reading.branches]
        if not new:
            return
        inputs = sequence_inputs(self.vocabulary.embed(new), reading.past)
        # The alternatives stand at the same position and do not see each other.
        inputs["positions"][:] = len(reading.pieces)
        inputs["hidden"][..., len(reading.pieces) :] = _HIDDEN * (1 - np.eye(len(new)))
        inputs["rows"] = np.arange(len(new))
        reading.branches.update(zip(new, self._session.run(**inputs)[-1][0], strict=True))


def sequence_inputs(states: Floats, past: Sequence[Floats]) -> dict[str, NDArray[Any]]:
    """The graph's inputs to read on from `past` and score what follows the last piece."""
    count, known = states.shape[1], past[0].shape[2]
    return {
        "states": states,
        "rows": np.array([count - 1]),
        "last": np.array([known + count - 1], np.int32),
        "total": np.array(known + count, np.int32),
        "positions": np.arange(known, known + count)[None],
        "hidden": np.zeros((1, 1, count, known + count), np.float32),
        **{f"past{index}": np.ascontiguousarray(part) for index, part in enumerate(past)},
    }


def empty_past(config: Mapping[str, Any]) -> list[Floats]:
    shape = (1, config["num_key_value_heads"], 0, config["hidden_size"] // config["num_attention_heads"])
    return [np.empty(shape, np.float32)] * 2 * int(config["num_hidden_layers"])
