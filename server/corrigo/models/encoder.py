"""RoBERTa's hidden states, with an adapter merged in and in stages that allow an early exit."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from corrigo.models.runtime import Floats, Session, Vocabulary, load_vocabulary
from corrigo.models.store import DISTILROBERTA, ModelStore

START, END, MASK = 0, 2, 50264
MAX_PIECES = 512
COMPILER = "corrigo.models.compiler.roberta"


class Encoder:
    def __init__(self, store: ModelStore, adapter: Path | None = None, stops: Sequence[int] = ()) -> None:
        self._vocabulary = roberta_vocabulary(store)
        self.pieces = self._vocabulary.pieces
        folder = store.compiled(
            DISTILROBERTA, "encoder", f"{COMPILER}:compile_encoder", adapter, tuple(stops)
        )
        self._stages = [Session(folder / f"stage{stage}.onnx") for stage in range(len(stops) + 1)]

    def states(self, piece_ids: Sequence[int]) -> Iterator[Floats]:
        """Lazily, the states [pieces, width] after each layer count in `stops`, then after the last layer.

        The ids run from START to END and number at most MAX_PIECES.
        """
        if len(piece_ids) > MAX_PIECES:
            raise ValueError(f"{len(piece_ids)} pieces are more than the encoder's {MAX_PIECES}")
        states = self._vocabulary.embed(piece_ids)
        for stage in self._stages:
            [states] = stage.run(states=states)
            yield states[0]


def roberta_vocabulary(store: ModelStore) -> Vocabulary:
    """The one copy that every encoder and masked language model in the process shares."""
    return load_vocabulary(store.compiled(DISTILROBERTA, "vocabulary", f"{COMPILER}:compile_vocabulary"))
