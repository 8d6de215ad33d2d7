"""Finds the words that are like a string: by edit distance, by sound and by letter trigrams.

The indexes are slow to build and large, so they are compiled once and read from the cache as needed.
"""

from collections import defaultdict
from functools import lru_cache, partial
from pathlib import Path
from zlib import crc32

import numpy as np
from jellyfish import metaphone
from rapidfuzz.distance import OSA
from symspellpy import SymSpell, Verbosity
from symspellpy.abstract_distance_comparer import AbstractDistanceComparer
from symspellpy.editdistance import DistanceAlgorithm, EditDistance

from corrigo.english.disk_table import DiskTable
from corrigo.english.lexicon import Lexicon, load_lexicon
from corrigo.models.apart import run_apart
from corrigo.models.store import cached

_VERSION = 1  # Raise this whenever the compiled files change.
_FARTHEST = {1: 0.0, 2: 1.5}  # The Zipf frequency that a word needs to be found at each distance.
_RAREST_LOOKALIKE = 2.5
_LONGEST_WORD = 32
_TRIGRAMS = 1 << 16

sound_of = lru_cache(4096)(metaphone)


class WordIndex:
    """Words go in and come out in lower case."""

    def __init__(self, lexicon: Lexicon) -> None:
        build = partial(run_apart, "compile the spelling indexes", f"{__name__}:_compile")
        folder = cached(f"{lexicon.folder.name}-index-{_VERSION}", build)
        self._symspell = {distance: _stored_symspell(folder, distance) for distance in _FARTHEST}
        self._sounds = DiskTable(folder / "sounds")
        self._numbered = DiskTable(folder / "numbered")
        self._starts, self._postings, self._lengths = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("starts", "postings", "lengths")
        )

    def within(self, word: str, distance: int) -> list[str]:
        """By Damerau-Levenshtein distance, up to 2."""
        return [
            found.term
            for reach in range(1, distance + 1)
            for found in self._symspell[reach].lookup(word, Verbosity.ALL)
            if found.distance == reach
        ]

    def sounding_like(self, word: str) -> list[str]:
        """Commonest first."""
        return self._sounds.get(sound_of(word)).split()

    def looking_like(self, word: str, count: int) -> list[str]:
        """Those that share the most trigrams with it, by Dice's coefficient."""
        lists = [self._postings[self._starts[code] : self._starts[code + 1]] for code in _trigrams(word)]
        shared = np.bincount(np.concatenate(lists))
        numbers = np.flatnonzero(shared > 1)
        dice = shared[numbers] / (self._lengths[numbers] + len(word))
        return [self._numbered.get(str(n)) for n in numbers[np.argsort(-dice, kind="stable")[:count]]]

    def trigram_counts(self, word: str) -> list[int]:
        """In how many words each of its trigrams occurs."""
        return [int(self._starts[code + 1] - self._starts[code]) for code in _trigrams(word)]


def _trigrams(word: str) -> list[int]:
    padded = f"^{word}$"
    return [crc32(padded[start : start + 3].encode()) % _TRIGRAMS for start in range(len(word))]


class _Distance(AbstractDistanceComparer):  # type: ignore[misc]
    """SymSpell's own comparer is slow and keeps state, so threads cannot share it."""

    def distance(self, string_1: str, string_2: str, max_distance: int) -> int:
        distance = OSA.distance(string_1, string_2)
        return distance if distance <= max_distance else -1


class _Deletes(DiskTable):
    def __contains__(self, key: str) -> bool:
        return True

    def __getitem__(self, key: str) -> list[str]:
        return self.get(key).split()


class _NoCounts(dict[str, int]):
    """Ranking is not left to SymSpell, so it needs no word counts."""

    def __missing__(self, word: str) -> int:
        return 1


def _stored_symspell(folder: Path, distance: int) -> SymSpell:
    comparer = EditDistance(DistanceAlgorithm.USER_PROVIDED, _Distance())
    symspell = SymSpell(distance, distance_comparer=comparer)
    # These are the three attributes that SymSpell's own `load_pickle` fills for `lookup`.
    symspell._deletes = _Deletes(folder / f"deletes-{distance}")
    symspell._words = _NoCounts()
    symspell._max_length = _LONGEST_WORD
    return symspell


def _compile(folder: Path) -> None:
    lexicon = load_lexicon()
    zipfs = {word.lower(): lexicon.zipf(word) for word in lexicon.words()}
    for distance, rarest in _FARTHEST.items():
        symspell = SymSpell(distance)
        for word, zipf in zipfs.items():
            if zipf >= rarest:
                symspell.create_dictionary_entry(word, 1)
        _write_lists(folder / f"deletes-{distance}", symspell.deletes)

    sounds = defaultdict(list)
    for word in zipfs:
        sounds[metaphone(word)].append(word)
    _write_lists(folder / "sounds", sounds)

    words = [word for word, zipf in zipfs.items() if zipf >= _RAREST_LOOKALIKE]
    DiskTable.write(folder / "numbered", {str(number): word for number, word in enumerate(words)})
    lengths = np.array([len(word) for word in words], np.int16)
    codes = np.array([code for word in words for code in _trigrams(word)])
    order = np.argsort(codes, kind="stable")
    np.save(folder / "lengths.npy", lengths)
    np.save(folder / "postings.npy", np.repeat(np.arange(len(words), dtype=np.int32), lengths)[order])
    np.save(folder / "starts.npy", np.searchsorted(codes[order], np.arange(_TRIGRAMS + 1)))


def _write_lists(path: Path, lists: dict[str, list[str]]) -> None:
    DiskTable.write(path, {key: " ".join(words) for key, words in lists.items()})
