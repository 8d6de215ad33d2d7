"""How people misspell: P(typed | meant), given that the word is misspelt at all.

A misspelling is aligned with its word and read as a few edits. An edit's rate starts from that of its kind,
which knows the keyboard. It then moves towards what was counted for these very letters, and for these letters
between these neighbours.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEY_AT = {key: (row, x + row / 3) for row, keys in enumerate(_KEYBOARD) for x, key in enumerate(keys)}
NEAR_KEYS = {
    key: "".join(other for other, there in _KEY_AT.items() if 0 < math.dist(here, there) < 1.3)
    for key, here in _KEY_AT.items()
}
_VOWELS = frozenset("aeiouy")
# How many different edits of each kind there are to make, for each letter of a text.
_CHOICES = {
    "swap": 1,
    "double": 1,
    "undouble": 0.03,
    "omit": 1,
    "omit mark": 0.01,
    "add near key": 9,
    "add": 18,
    "vowel": 2,
    "near key": 4.5,
    "other key": 19,
}
_LONGEST_COUNTED = 5


class Edit(NamedTuple):
    left: str
    old: str
    new: str
    right: str

    @property
    def kind(self) -> str | None:
        """None for an edit of several keystrokes."""
        return _kind(self.old, self.new, self.adds_near_key)

    @property
    def adds_near_key(self) -> bool:
        left, old, new, right = self
        return not old and new in NEAR_KEYS.get(left, "") + NEAR_KEYS.get(right, "")

    @property
    def contexts(self) -> tuple[tuple[str, str], ...]:
        """The letters meant and the name of the edit: alone, with the left, the right and both neighbours."""
        left, old, new, right = self
        name = f"[{old}>{new}]"
        return (
            (old, name),
            (left + old, left + name),
            (old + right, name + right),
            (left + old + right, left + name + right),
        )


class Channel:
    def __init__(self, counts: Mapping[str, float]) -> None:
        """`counts` is what `count_edits` returns."""
        self._counts = counts
        self._kinds = {kind: counts[f"<{kind}>"] / (counts[""] * n) for kind, n in _CHOICES.items()}
        self._rate_anywhere = lru_cache(2000)(self._rate_alone)

    def log_probability(self, typed: str, meant: str) -> float:
        """Both are in lower case."""
        return sum(map(math.log, map(self._rate, _edits(typed, meant))))

    def _rate(self, edit: Edit) -> float:
        _, left, right, both = edit.contexts
        rate = self._rate_anywhere(edit.old, edit.new, edit.adds_near_key)
        return self._refine(math.sqrt(self._refine(rate, *left) * self._refine(rate, *right)), *both)

    def _rate_alone(self, old: str, new: str, adds_near_key: bool) -> float:
        return self._refine(self._rate_of_kind(old, new, adds_near_key), *Edit("", old, new, "").contexts[0])

    def _rate_of_kind(self, old: str, new: str, adds_near_key: bool = False) -> float:
        if kind := _kind(old, new, adds_near_key):
            return self._kinds[kind]
        keystrokes = zip_longest(old, new, fillvalue="")
        return math.prod([self._rate_of_kind(one, other) for one, other in keystrokes if one != other])

    def _refine(self, expected: float, letters: str, name: str) -> float:
        """The expected rate weighs as much as one observed edit."""
        return (self._counts.get(name, 0) + 1) / (self._counts.get(letters, 0) + 1 / expected)


def count_edits(pairs: Mapping[tuple[str, str], int]) -> dict[str, float]:
    """Count the edits in (typed, meant) pairs, their kinds, and the chances there were to make them."""
    counts: dict[str, float] = defaultdict(float)
    for (typed, meant), times in pairs.items():
        weight = math.sqrt(times)  # A few favourite words must not stand for all.
        padded = f"^{meant}$"
        counts[""] += weight * len(meant)
        for length in range(1, _LONGEST_COUNTED + 1):
            for start in range(len(padded) - length + 1):
                counts[padded[start : start + length]] += weight
        for edit in _edits(typed, meant):
            counts[f"<{edit.kind}>"] += weight
            for letters, name in edit.contexts:
                if len(letters) <= _LONGEST_COUNTED:
                    counts[name] += weight
    return {key: round(count, 1) for key, count in counts.items()}


def _kind(old: str, new: str, adds_near_key: bool) -> str | None:
    match len(old), len(new):
        case 1, 1 if old in _VOWELS and new in _VOWELS:
            return "vowel"
        case 1, 1:
            return "near key" if new in NEAR_KEYS.get(old, "") else "other key"
        case 1, 0:
            return "omit" if old.isalpha() else "omit mark"
        case 0, 1:
            return "add near key" if adds_near_key else "add"
        case 2, 2 if old == new[::-1]:
            return "swap"
        case 1, 2 if new == old * 2:
            return "double"
        case 2, 1 if old == new * 2:
            return "undouble"
    return None


def _edits(typed: str, meant: str) -> Iterator[Edit]:
    typed, meant = f"^{typed}$", f"^{meant}$"
    spans: list[tuple[int, int, int, int]] = []
    for operation, i, j, k, m in Levenshtein.opcodes(meant, typed).as_list():
        if operation == "equal":
            continue
        if spans:
            first, last, typed_first, _ = spans[-1]
            # The alignment has no swap: it leaves one letter of the pair between two edits.
            if last == i or (j - first == 2 and meant[first:j] == typed[typed_first:m][::-1]):
                i, _, k, _ = spans.pop()
        spans.append((i, j, k, m))
    for i, j, k, m in spans:
        changed = meant[i:j] + typed[k:m]
        if len(changed) == 1 and changed == meant[i - 1]:
            i, k = i - 1, k - 1
        elif len(changed) == 1 and changed == meant[j]:
            j, m = j + 1, m + 1
        yield Edit(meant[i - 1], meant[i:j], typed[k:m], meant[j])
