"""How well words fit a gap, by RoBERTa's masked prediction."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from corrigo.models import workers
from corrigo.models.encoder import COMPILER, END, MASK, START, roberta_vocabulary
from corrigo.models.runtime import Floats, Session, Vocabulary
from corrigo.models.store import DISTILROBERTA, ModelStore

# Pieces are numbered by frequency. A pass scores only so many, and a rarer one is scored when asked for.
COMMON_PIECES = 12_288
# Pieces of context on each side of the gap. A pass costs time in proportion to its length.
_WINDOW = 16
_LONGEST_PIECE = 16
# Besides the masks, each layer updates so many of the nearest pieces. The rest are read as they were left.
_EXACTLY = (*[2 * _WINDOW + 1] * 5, 0)
_QUICKLY = (13, 11, 7, 5, 3, 0)  # This saves a third of the time, and loses some of what distant words say.
# A longer candidate is scored on this pass too, with several pieces to a mask.
_MOST_MASKS = 4

# From the pieces, their masks' places and `quick` to each mask's state and the common pieces' logits.
Network = Callable[[list[int], list[int], bool], tuple[Floats, Floats]]


class _Filling(NamedTuple):
    """A row for each mask."""

    states: Floats
    logits: Floats
    totals: Floats  # The log of the sum of the logits' exponentials.


class MaskedLM:
    """`before` ends with its space, if any, and `after` starts with its own."""

    def __init__(self, store: ModelStore) -> None:
        self._vocabulary = roberta_vocabulary(store)
        self.pieces = self._vocabulary.pieces
        folder = store.compiled(DISTILROBERTA, "masked-lm", f"{COMPILER}:compile_masked_lm")
        self._biases: Floats = np.load(folder / "biases.npy")
        self._network: Network
        if store.device:
            from corrigo.models.on_device import DeviceMaskedNetwork

            self._network = DeviceMaskedNetwork(store, COMMON_PIECES)
        else:
            self._network = partial(_run, Session(folder / "model.onnx"), self._vocabulary)
        self._gap = lru_cache(2 * workers(store.device) + 4)(self._fill_gap)
        self._piece_text = lru_cache(COMMON_PIECES)(lambda piece: self._vocabulary.text([piece]))

    def log_probabilities(
        self, before: str, candidates: Sequence[str], after: str, *, quick: bool = False
    ) -> list[float]:
        """log P(candidate | context), at the cost of one pass for each length in pieces."""
        space = " " if before.endswith(" ") else ""
        return [self._score(before, self.pieces(space + candidate), after, quick) for candidate in candidates]

    def predictions(self, before: str, after: str, count: int) -> list[tuple[str, float]]:
        """The likeliest common words of one piece with their log probabilities, best first."""
        _, [logits], [total] = self._gap(before, 1, after, False)
        # Punctuation and parts of words are among the likeliest pieces too.
        considered = min(4 * count + 32, len(logits))
        best = np.argpartition(-logits, considered - 1)[:considered]
        words: list[tuple[str, float]] = []
        for piece in best[np.argsort(-logits[best], kind="stable")].tolist():
            text = self._piece_text(piece)
            if text.startswith(" ") == before.endswith(" ") and text.lstrip(" ").isalpha():
                words.append((text.lstrip(" "), float(logits[piece] - total)))
        return words[:count]

    def _score(self, before: str, pieces: Sequence[int], after: str, quick: bool) -> float:
        if not pieces:
            raise ValueError("a candidate cannot be empty")
        masks = min(len(pieces), _MOST_MASKS)
        filling = self._gap(before, masks, after, quick)
        return sum(self._fit(filling, index * masks // len(pieces), p) for index, p in enumerate(pieces))

    def _fit(self, filling: _Filling, row: int, piece: int) -> float:
        if piece < COMMON_PIECES:
            return float(filling.logits[row, piece] - filling.totals[row])
        logit = self._vocabulary.embed([piece])[0, 0] @ filling.states[row] + self._biases[piece]
        return float(logit - np.logaddexp(filling.totals[row], logit))

    def _fill_gap(self, before: str, masks: int, after: str, quick: bool) -> _Filling:
        reach = _WINDOW * _LONGEST_PIECE
        left = [START, *self._vocabulary.split(before[-reach:].removesuffix(" "))[-_WINDOW:]]
        # A context that stops at a word was most likely cut short.
        right = [*self._vocabulary.split(after[:reach]), *[END] * (not after[-1:].isalnum())][:_WINDOW]
        states, logits = self._network(
            [*left, *[MASK] * masks, *right], [*range(len(left), len(left) + masks)], quick
        )
        peaks = logits.max(axis=1)
        return _Filling(states, logits, peaks + np.log(np.exp(logits - peaks[:, None]).sum(axis=1)))


def _run(
    session: Session, vocabulary: Vocabulary, ids: list[int], rows: list[int], quick: bool
) -> tuple[Floats, Floats]:
    first, last = rows[0], rows[-1]
    # START holds what attention has nowhere else to put, so it comes right after the masks.
    order = sorted(range(len(ids)), key=lambda place: max(first - place, place - last, 0) if place else 0.5)
    [states], [logits] = session.run(
        states=vocabulary.embed([ids[place] for place in order]),
        positions=np.array(order, np.int64),
        updated=np.array([[len(rows) + count] for count in (_QUICKLY if quick else _EXACTLY)], np.int64),
    )
    return states, logits
