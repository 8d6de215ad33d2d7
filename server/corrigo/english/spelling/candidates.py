"""What a writer may have meant by a word, from the word alone."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Flag, auto
from typing import NamedTuple

from rapidfuzz.distance import OSA

from corrigo.english.lexicon import COMMON, LARGE, STANDARD, Lexicon
from corrigo.english.spelling.channel import Channel
from corrigo.english.spelling.index import WordIndex, sound_of
from corrigo.english.table import look_up

NATS_PER_ZIPF = math.log(10)
_MOST_BY_DISTANCE = 24
_MOST_BY_LIKENESS = 8


class Source(Flag):
    DISTANCE = auto()
    SOUND = auto()
    TRIGRAMS = auto()
    TABLE = auto()  # Common misspellings and regularised forms.
    SPLIT = auto()
    MODEL = auto()
    ALL = DISTANCE | SOUND | TRIGRAMS | TABLE | SPLIT | MODEL


class Candidate(NamedTuple):
    text: str  # With its own capitals, not yet the writer's.
    channel: float
    zipf: float
    features: tuple[float, ...]

    @property
    def evidence(self) -> float:
        """The plain noisy channel: the log of how often, in a billion misspelt words, it is typed so."""
        return self.channel + NATS_PER_ZIPF * self.zipf


class Proposer:
    def __init__(
        self,
        lexicon: Lexicon,
        index: WordIndex,
        channel: Channel,
        table: Callable[[str], str],
        sources: Source = Source.ALL,
    ) -> None:
        """`table` gives the usual fixes of a misspelling, with commas between them."""
        self.lexicon, self.index, self.channel, self.sources = lexicon, index, channel, sources
        self._table = table

    def propose(self, typed: str) -> list[Candidate]:
        word, entry = typed.lower(), self.lexicon.entry(typed)
        # A word that a dictionary lists is only ever taken for a small slip.
        is_listed = entry.size_as(typed) <= LARGE
        found = [word] if entry.size <= STANDARD < entry.size_as(typed) else []
        if Source.DISTANCE in self.sources:
            near = self.index.within(word, 1 if is_listed or len(word) < 4 else 2)
            found += _likeliest(word, near, _MOST_BY_DISTANCE)
        if Source.SOUND in self.sources:
            found += _likeliest(word, self.index.sounding_like(word, 60), _MOST_BY_LIKENESS)
        if Source.TRIGRAMS in self.sources and len(word) > 4 and not is_listed:
            found += _likeliest(word, self.index.looking_like(word, 30), _MOST_BY_LIKENESS)
        found += self._usual_fixes(word) + self._irregular_forms(word)
        if Source.SPLIT in self.sources and not is_listed:
            found += self._splits(word)
        return self.describe(typed, found)

    def from_predictions(self, typed: str, predictions: Iterable[str]) -> list[Candidate]:
        """Those of a language model's words that are at all like the typed one."""
        word = typed.lower()
        alike = (other for other in map(str.lower, predictions) if _distance_in_reach(word, other))
        return self.describe(typed, (other for other in alike if self.lexicon.is_standard(other)))

    def describe(self, typed: str, fixes: Iterable[str]) -> list[Candidate]:
        """The fixes are in lower case. Those that cannot be offered are left out."""
        word = typed.lower()
        usual, irregular = self._usual_fixes(word), self._irregular_forms(word)
        return [
            self._candidate(typed, fix, parts, fix in usual, fix in irregular)
            for fix in dict.fromkeys(fixes)
            if (parts := fix.replace("-", " ").split())
            and (not any(map(self.lexicon.is_offensive, parts)) or _is_plainly(word, fix))
        ]

    def is_likely_slip(self, word: str) -> bool:
        """Whether a rare word is typed by accident about as often as on purpose."""
        zipf = self.lexicon.zipf(word)
        rarest = max(zipf + 1, 3)
        return any(
            self.channel.log_probability(word, other) + NATS_PER_ZIPF * (other_zipf - zipf) > 0
            for other, other_zipf in self.index.within(word, 1, rarest).items()
            if other_zipf > rarest
        )

    def _usual_fixes(self, word: str) -> list[str]:
        return self._table(word).split(",") if Source.TABLE in self.sources else []

    def _irregular_forms(self, word: str) -> list[str]:
        return look_up("regularised", word).split(",") if Source.TABLE in self.sources else []

    def _splits(self, word: str) -> Iterator[str]:
        for cut in range(1, len(word)):
            first, second = word[:cut], word[cut:]
            if self._stands_alone(first) and self._stands_alone(second):
                yield f"{first} {second}"
                if min(len(first), len(second)) > 2:
                    yield f"{first}-{second}"
        if word.endswith("s") and len(word) > 4 and self._stands_alone(word[:-1]):
            yield f"{word[:-1]}'s"

    def _stands_alone(self, word: str) -> bool:
        if not self.lexicon.is_standard(word):
            return False
        entry = self.lexicon.entry(word)
        return entry.size <= COMMON and entry.zipf >= {1: 7.0, 2: 5.5, 3: 4.0}.get(len(word), 3.0)

    def _candidate(
        self, typed: str, fix: str, parts: list[str], is_usual: bool, is_irregular: bool
    ) -> Candidate:
        word = typed.lower()
        is_possessive = fix.endswith("'s") and not self.lexicon.entry(fix).forms
        if is_possessive:
            parts[-1] = parts[-1][:-2]
        forms, zipf, size = [], 0.0, 0
        for part in parts:
            entry = self.lexicon.entry(part)
            forms.append(entry.forms[0][0] if entry.forms else part)
            zipf, size = zipf + (entry.zipf - 8), max(size, entry.size)
        text = ("-" if "-" in fix else " ").join(forms) + "'s" * is_possessive
        # Two words meet about ten times as often as by chance, and one noun in thirty is a possessive.
        zipf = max(0.0, zipf + 8 - 1.5 * is_possessive)
        channel = self.channel.log_probability(word, fix)
        distance = OSA.distance(word, fix)
        features = (
            max(channel, -30),
            zipf,
            size,
            distance,
            distance / len(word),
            min(len(word), 12),
            len(fix) - len(word),
            min(OSA.distance(sound_of(word), sound_of(fix).replace(" ", "")), 3),
            word[0] == fix[0],
            word[-1] == fix[-1],
            set(word) == set(fix),
            is_usual,
            is_irregular,
            fix == word,
            fix != word and fix.replace("'", "") == word.replace("'", ""),
            is_possessive,
            " " in fix,
            "-" in fix,
            typed.islower() and not text.islower(),
            typed.istitle() and text[0].isupper(),
            text.isupper() and not typed.isupper(),
        )
        return Candidate(text, channel, zipf, features)


def with_capitals_of(typed: str, fix: str) -> str:
    if typed.isupper() and len(typed) > 1:
        return fix.upper()
    return capitalised(fix) if typed[0].isupper() else fix


def capitalised(text: str) -> str:
    """A word with capitals of its own keeps them: "iPhone"."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _likeliest(word: str, zipfs: Mapping[str, float], count: int) -> list[str]:
    """A rough cut, before the channel's cost is paid."""
    costs = {
        other: 2.5 * distance - zipf
        for other, zipf in zipfs.items()
        if (distance := _distance_in_reach(word, other))
    }
    return sorted(costs, key=costs.__getitem__)[:count]


def _distance_in_reach(word: str, other: str) -> int:
    """0 if they are the same, or too unlike for one to be a misspelling of the other."""
    distance = OSA.distance(word, other)
    return distance if distance <= 2 or 2 * distance <= max(len(word), len(other)) + 1 else 0


def _is_plainly(word: str, fix: str) -> bool:
    """Whether the writer typed just the letters of `fix`, at worst swapping or doubling one."""
    return len(word) > 3 and word[0] == fix[0] and set(word) == set(fix) and OSA.distance(word, fix) == 1
