"""Finds the words that are like a string: by edit distance, by sound and by letter trigrams.

The words are numbered, commonest first. The indexes are compiled once and mapped from the cache.
"""

from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache, partial
from operator import neg
from pathlib import Path
from zlib import crc32

import numpy as np
from jellyfish import metaphone
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from corrigo.english.disk_table import DiskTable
from corrigo.english.lexicon import Lexicon, load_lexicon
from corrigo.models.apart import run_apart
from corrigo.models.store import cached

_VERSION = 2  # Raise this whenever the compiled files change.
_RAREST_FAR = 1.5  # The Zipf frequency that a word needs to be found more than one edit away.
_RAREST_LOOKALIKE = 2.5
_WORTH_SIFTING = 200  # Fewer words are sooner measured one by one.
_TRIGRAMS = 1 << 16

sound_of = lru_cache(4096)(metaphone)


class WordIndex:
    """Words go in and come out in lower case. Each comes with its Zipf frequency."""

    def __init__(self, lexicon: Lexicon) -> None:
        build = partial(run_apart, "compile the spelling indexes", f"{__name__}:_compile")
        folder = cached(f"{lexicon.folder.name}-index-{_VERSION}", build)
        self._sounds = DiskTable(folder / "sounds")
        self._padded, self._lengths, self._zipfs, self._letters, self._starts, self._postings = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("padded", "lengths", "zipfs", "letters", "starts", "postings")
        )

    def within(self, word: str, distance: int, rarest: float = 0.0) -> dict[str, float]:
        """By Damerau-Levenshtein distance, nearest first and then commonest."""
        zipfs = self._zipfs.data  # Its items are plain floats.
        numbers = self._with_like_letters(word, distance, bisect_right(zipfs, -rarest, key=neg))
        found = process.extract(
            word, self._words(numbers), scorer=OSA.distance, score_cutoff=distance, limit=None
        )
        return {
            other: zipfs[numbers[place]]
            for other, edits, place in found
            if edits == 1 or (edits > 1 and zipfs[numbers[place]] >= _RAREST_FAR)
        }

    def sounding_like(self, word: str, count: int) -> dict[str, float]:
        """The commonest of those that Metaphone spells the same."""
        numbers = self._sounds.get(sound_of(word)).split(maxsplit=count)[:count]
        return self._with_zipfs(np.array(numbers, np.intp))

    def looking_like(self, word: str, count: int) -> dict[str, float]:
        """Those that share the most trigrams with it, by Dice's coefficient."""
        lists = [self._postings[self._starts[code] : self._starts[code + 1]] for code in _trigrams(word)]
        shared = np.bincount(np.concatenate(lists))
        numbers = np.flatnonzero(shared > 1)
        dice = shared[numbers] / (self._lengths[numbers] + len(word))
        return self._with_zipfs(numbers[np.argsort(-dice, kind="stable")[:count]])

    def trigram_counts(self, word: str) -> list[int]:
        """In how many words each of its trigrams occurs."""
        return [int(self._starts[code + 1] - self._starts[code]) for code in _trigrams(word)]

    def _with_like_letters(self, word: str, edits: int, among: int) -> NDArray[np.intp]:
        """An edit takes away at most one letter and adds at most one, which rules out nearly every word."""
        own = _letters(word)
        numbers: NDArray[np.intp] = (np.bitwise_count(self._letters[:among] ^ own) <= 2 * edits).nonzero()[0]
        if len(numbers) >= _WORTH_SIFTING:
            letters = self._letters[numbers]
            lost, added = np.bitwise_count(own & ~letters), np.bitwise_count(letters & ~own)
            numbers = numbers[np.maximum(lost, added) <= edits]
        return numbers

    def _words(self, numbers: NDArray[np.intp]) -> list[str]:
        """The words lie in rows of one width, since numpy gathers those far faster than Python slices."""
        return self._padded.take(numbers).tobytes().decode().split()

    def _with_zipfs(self, numbers: NDArray[np.intp]) -> dict[str, float]:
        return dict(zip(self._words(numbers), self._zipfs[numbers].tolist(), strict=True))


def _letters(word: str) -> np.uint64:
    """A bit for each letter that it has, and another for each that it has twice."""
    bits = 0
    for letter in word:
        bit = 1 << ord(letter) % 32
        bits |= bit | (bits & bit) << 32
    return np.uint64(bits)


def _trigrams(word: str) -> list[int]:
    padded = f"^{word}$"
    return [crc32(padded[start : start + 3].encode()) % _TRIGRAMS for start in range(len(word))]


def _compile(folder: Path) -> None:
    lexicon = load_lexicon()
    words = [word.lower() for word in lexicon.words()]
    zipfs, lengths = np.array([lexicon.zipf(word) for word in words]), np.array([len(word) for word in words])

    sounds = defaultdict(list)
    for number, word in enumerate(words):
        sounds[metaphone(word)].append(str(number))
    DiskTable.write(folder / "sounds", {sound: " ".join(numbers) for sound, numbers in sounds.items()})

    lookalikes = np.flatnonzero(zipfs >= _RAREST_LOOKALIKE)
    codes = np.array([code for number in lookalikes for code in _trigrams(words[number])])
    order, encoded = np.argsort(codes, kind="stable"), np.strings.encode(words)
    arrays = {
        "padded": np.strings.ljust(encoded, encoded.itemsize + 1),
        "lengths": lengths.astype(np.int16),
        "zipfs": zipfs,
        "letters": np.array([_letters(word) for word in words]),
        "starts": np.searchsorted(codes[order], np.arange(_TRIGRAMS + 1)),
        "postings": np.repeat(lookalikes, lengths[lookalikes])[order].astype(np.int32),
    }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
