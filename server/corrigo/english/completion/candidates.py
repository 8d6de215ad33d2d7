"""The short list: the lexicon's, the document's and the user's words that best fit the typed letters."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import exp, log

import numpy as np
from rapidfuzz.distance import OSA

from corrigo.english.completion.cursor import Cursor
from corrigo.english.completion.index import WordIndex, capitalised
from corrigo.english.completion.prefix import key_of, meant_prefixes, typed_sound
from corrigo.english.lexicon import Lexicon
from corrigo.models.runtime import Floats

_FROM_LEXICON = 30
_FROM_DOCUMENT = 30
# log P of typing a small letter where the word has a capital.
_MISSED_CAPITAL = -2.0
# For a word outside the index: log P(word | its first piece) and log P(word | its first two pieces).
_OWN_SHARES = (-5.0, -2.0)
# A word that the document uses is likelier by (1 + weight * its rate there / its rate in English) ** power.
_DOCUMENT_WEIGHT = 0.3
_DOCUMENT_POWER = 0.5
# The model reads only a sentence or two, so a rare word from further back also gets this part of its rate.
_DOCUMENT_FLOOR = 0.03
# Rates in a document are taken as if it had this many more words, so that a short one proves little.
_DOCUMENT_PADDING = 300
_RAREST_ZIPF = 2.0


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    evidence: float  # The log weight of all but the model: the typed letters and the document's own use.
    floor: float  # A weight that the word has in any context, because the writer uses it.
    share: float
    later_share: float


class Shortlist:
    def __init__(self, index: WordIndex, lexicon: Lexicon, cursor: Cursor) -> None:
        self._index, self._lexicon, self._typed = index, lexicon, cursor.typed
        self._spellings = index.spellings[int(cursor.context.endswith(" "))]
        self._capitals = [int(cursor.typed[0].isupper())] if cursor.typed else [0, 1]
        self._missed_capital = _MISSED_CAPITAL if cursor.typed[:1].islower() else 0.0
        self._prefixes = meant_prefixes(cursor.typed)

    def candidates(
        self, first_pieces: Floats, counts: Mapping[str, int], own: frozenset[str]
    ) -> list[Candidate]:
        """`counts` has the document's words and `own` the user's."""
        used = self._matching_words(counts, own)
        fits = dict(self._likeliest(first_pieces))
        listed = list(fits)
        for word in sorted(used, key=lambda word: -self._fit(word) - log(used[word]))[:_FROM_DOCUMENT]:
            if word in own or not self._is_misspelling(word, listed):
                fits.setdefault(word, self._fit(word))
        total = sum(counts.values()) + _DOCUMENT_PADDING
        found = {}
        for word, fit in fits.items():
            expected = total * 10 ** (max(self._lexicon.zipf(word), _RAREST_ZIPF) - 9)
            fit += self._missed_capital * word[0].isupper()
            evidence = fit + _DOCUMENT_POWER * log(1 + _DOCUMENT_WEIGHT * used[word] / expected)
            floor = exp(fit) * _DOCUMENT_FLOOR * used[word] / total / (1 + expected)
            row = self._index.row(word)
            for capital in self._capitals:
                text = capitalised(word) if capital else word
                shares = _OWN_SHARES if row is None else self._spellings[capital, row].tolist()[1:]
                found.setdefault(text, Candidate(text, evidence, floor, *shares))
        return list(found.values())

    def _likeliest(self, first_pieces: Floats) -> Iterator[tuple[str, float]]:
        rows, fits = self._index.matches(self._prefixes, typed_sound(self._typed))
        spellings = [self._spellings[capital] for capital in self._capitals]
        scores = np.max(
            [first_pieces[each["first"][rows]] + each["share"][rows] for each in spellings], axis=0
        )
        scores += fits + self._missed_capital * self._index.has_capital[rows]
        count = min(_FROM_LEXICON, len(rows))
        for place in np.argpartition(-scores, count - 1)[:count] if count else ():
            yield self._index.word(rows[place]), float(fits[place])

    def _matching_words(self, counts: Mapping[str, int], own: frozenset[str]) -> Counter[str]:
        """The writer's words that fit, in their usual case. A word of the user's counts as used twice."""
        initial = key_of(self._typed)[:1]
        used: Counter[str] = Counter()
        for word, count in [*counts.items(), *((word, 2) for word in sorted(own))]:
            if not key_of(word[:1]).startswith(initial) or self._fit(word) == -np.inf:
                continue
            if word in own:
                used[word] += count
            elif word != self._typed and not self._lexicon.is_offensive(word):
                entry = self._lexicon.entry(word)
                used[entry.forms[0][0] if entry.is_offered else word] += count
        return used

    def _is_misspelling(self, word: str, listed: list[str]) -> bool:
        """A name may well be one letter from a word, but an unknown word in small letters is a slip."""
        unknown = word.islower() and not self._lexicon.knows(word)
        return unknown and any(OSA.distance(word, other.lower()) <= 1 + (len(word) > 7) for other in listed)

    def _fit(self, word: str) -> float:
        key, length = key_of(word), len(key_of(self._typed))
        return max(self._prefixes.get(key[: length + more], -np.inf) for more in (-1, 0, 1))
