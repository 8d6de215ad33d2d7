"""How well words fit a gap, by RoBERTa's masked prediction."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from corrigo.models.encoder import COMPILER, END, MASK, START, roberta_vocabulary
from corrigo.models.runtime import Floats, Session
from corrigo.models.store import DISTILROBERTA, ModelStore

# Pieces of context on each side of the gap. A pass costs time in proportion to its length.
_WINDOW = 16
_LONGEST_PIECE = 16
# A longer candidate is scored on this pass too, with several pieces to a mask.
_MOST_MASKS = 4


class MaskedLM:
    """`before` ends with its space, if any, and `after` starts with its own."""

    def __init__(self, store: ModelStore) -> None:
        self._vocabulary = roberta_vocabulary(store)
        self.pieces = self._vocabulary.pieces
        folder = store.compiled(DISTILROBERTA, "masked-lm", f"{COMPILER}:compile_masked_lm")
        self._session = Session(folder / "model.onnx")
        self._gap = lru_cache(8)(self._fill_gap)

    def log_probabilities(self, before: str, candidates: Sequence[str], after: str) -> list[float]:
        """log P(candidate | context), at the cost of one pass for each length in pieces."""
        space = " " if before.endswith(" ") else ""
        return [self._score(before, self.pieces(space + candidate), after) for candidate in candidates]

    def predictions(self, before: str, after: str, count: int) -> list[tuple[str, float]]:
        """The likeliest words of one piece with their log probabilities, best first."""
        [scores] = self._gap(before, 1, after)
        # Punctuation and parts of words are among the likeliest pieces too.
        considered = min(4 * count + 32, len(scores))
        best = np.argpartition(-scores, considered - 1)[:considered]
        words: list[tuple[str, float]] = []
        for piece in best[np.argsort(-scores[best], kind="stable")]:
            text = self._vocabulary.text([piece])
            if text.startswith(" ") == before.endswith(" ") and text.lstrip(" ").isalpha():
                words.append((text.lstrip(" "), float(scores[piece])))
        return words[:count]

    def log_probabilities_at(self, piece_ids: Sequence[int], positions: Sequence[int]) -> Floats:
        """One pass: log P of every piece at each position, as [positions, vocabulary].

        The ids run from START to END and hold MASK where the caller wants it.
        """
        rows = np.array(positions, np.int64)
        [scores] = self._session.run(states=self._vocabulary.embed(piece_ids), rows=rows)
        return scores.reshape(len(rows), -1)

    def _score(self, before: str, pieces: list[int], after: str) -> float:
        if not pieces:
            raise ValueError("a candidate cannot be empty")
        masks = min(len(pieces), _MOST_MASKS)
        rows = [index * masks // len(pieces) for index in range(len(pieces))]
        return float(self._gap(before, masks, after)[rows, pieces].sum())

    def _fill_gap(self, before: str, masks: int, after: str) -> Floats:
        reach = _WINDOW * _LONGEST_PIECE
        left = [START, *self.pieces(before[-reach:].removesuffix(" "))[-_WINDOW:]]
        right = [*self.pieces(after[:reach])[:_WINDOW], END]
        return self.log_probabilities_at(
            [*left, *[MASK] * masks, *right], range(len(left), len(left) + masks)
        )
