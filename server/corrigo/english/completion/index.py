"""The words on offer, found by prefix or by sound, and how the model spells each of them.

One pass of the model gives the probability of every first piece. A word gets the share of its
first piece that its frequency earns among all words that start with that piece, so a single
lookup ranks the whole lexicon, words of several pieces included.
"""

from collections.abc import Mapping
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corrigo.english.completion.prefix import SOUND_ALIKE, key_of, sound_of
from corrigo.english.lexicon import STANDARD, Lexicon, load_lexicon
from corrigo.models.apart import run_apart
from corrigo.models.cache import cached
from corrigo.models.causal_lm import CausalLM
from corrigo.models.runtime import Floats, Vocabulary

# Raise this whenever what `build` writes changes.
_VERSION = 3
# `share` is log P(word | its first piece) and `later_share` is log P(word | its first two pieces).
_SPELLING = np.dtype([("first", np.uint16), ("share", np.float16), ("later_share", np.float16)])
# How often a word has a capital, or another case than its usual one.
_UNUSUAL_CASE = 0.1


class WordIndex:
    """Rows are in the order of the words' keys."""

    def __init__(self, lexicon: Lexicon, model: CausalLM) -> None:
        name = f"completion-{_VERSION}-{lexicon.folder.name}-{model.folder.name}"
        folder = cached(name, partial(run_apart, "index the words", f"{__name__}:build", model.folder))

        def load(name: str) -> NDArray[Any]:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        self._keys, self._sounds, self._by_sound = load("keys"), load("sounds"), load("by_sound")
        self._words = load("words")
        self.has_capital = load("has_capital")
        self.spellings = load("spellings")  # [after a space?, capitalised?, row]
        self.ends_word = load("ends_word")  # Which pieces show that the word before them is over.
        self.regional = frozenset((folder / "regional").read_text("utf-8").split())

    def word(self, row: int) -> str:
        return bytes(self._words[row]).decode()

    def row(self, word: str) -> int | None:
        key = np.array([key_of(word).encode()], self._keys.dtype)
        rows = range(self._keys.searchsorted(key)[0], self._keys.searchsorted(key, "right")[0])
        return next((row for row in rows if self.word(row) == word), None)

    def matches(self, prefixes: Mapping[str, float], sound: str) -> tuple[NDArray[np.intp], Floats]:
        """The rows that start with one of the prefixes or with the sound, and the best log P of each."""
        fits = np.full(len(self._keys), -np.inf, np.float32)
        if sound:
            [span] = _spans(self._sounds, [sound])
            fits[self._by_sound[span]] = SOUND_ALIKE
        for span, fit in zip(_spans(self._keys, list(prefixes)), prefixes.values(), strict=True):
            if span.start < span.stop:
                np.maximum(fits[span], fit, out=fits[span])
        rows = np.flatnonzero(fits > -np.inf)
        return rows, fits[rows]


def capitalised(word: str) -> str:
    """A word with capitals of its own, such as "iPhone", keeps them."""
    return word.capitalize() if word.islower() else word


def _spans(keys: NDArray[np.bytes_], prefixes: list[str]) -> list[slice]:
    # Probes of the keys' own width spare numpy a copy of all the keys. No key fills that width.
    starts = np.array([prefix.encode() for prefix in prefixes], keys.dtype)
    ends = np.array([prefix.encode() + b"\xff" for prefix in prefixes], keys.dtype)
    return list(map(slice, keys.searchsorted(starts).tolist(), keys.searchsorted(ends).tolist()))


def build(model_folder: Path, folder: Path) -> None:
    lexicon, vocabulary = load_lexicon(), Vocabulary(model_folder)
    frequencies: dict[str, float] = {}
    regional = []
    for usual in lexicon.words():
        entry = lexicon.entry(usual)
        if entry.regional:
            regional.append(usual)
        if lexicon.knows(usual) and not lexicon.is_offensive(usual):
            others = {form: _UNUSUAL_CASE for form, size in entry.forms if size <= STANDARD}
            frequencies |= {form: weight * 10**entry.zipf for form, weight in (others | {usual: 1}).items()}
    words = sorted(frequencies, key=key_of)
    sounds = _strings([sound_of(word) for word in words])
    by_sound = np.argsort(sounds, kind="stable").astype(np.uint32)
    has_capital = np.array([not word.islower() for word in words])
    spellings = np.empty((2, 2, len(words)), _SPELLING)
    for spaced, capital in product((0, 1), repeat=2):
        texts = [" " * spaced + (capitalised(word) if capital else word) for word in words]
        weights = np.array(list(map(frequencies.get, words))) * np.where(
            capital > has_capital, _UNUSUAL_CASE, 1
        )
        _spell(spellings[spaced, capital], texts, weights, vocabulary)
    pieces = (vocabulary.text([piece]) for piece in range(vocabulary.size))
    arrays = {
        "keys": _strings([key_of(word) for word in words]),
        "words": _strings(words),
        "sounds": sounds[by_sound],
        "by_sound": by_sound,
        "has_capital": has_capital,
        "spellings": spellings,
        "ends_word": np.array([not piece.removeprefix("'")[:1].isalpha() for piece in pieces]),
    }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    (folder / "regional").write_text("\n".join(regional), "utf-8")


def _strings(texts: list[str]) -> NDArray[np.bytes_]:
    encoded = [text.encode() for text in texts]
    return np.array(encoded, f"S{max(map(len, encoded)) + 1}")


def _spell(
    spellings: NDArray[Any], texts: list[str], weights: NDArray[np.float64], vocabulary: Vocabulary
) -> None:
    starts = np.array([[*vocabulary.pieces(text), vocabulary.size][:2] for text in texts])
    spellings["first"] = starts[:, 0]
    for field, groups in ("share", starts[:, 0]), ("later_share", starts @ [vocabulary.size + 1, 1]):
        group = np.unique(groups, return_inverse=True)[1]
        spellings[field] = np.log(weights / np.bincount(group, weights)[group])
