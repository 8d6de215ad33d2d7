"""The short list: the lexicon's, the document's and the user's words that best fit the typed letters."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import nlargest
from math import exp, inf, log
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from corrigo.english.completion.cursor import Cursor
from corrigo.english.completion.index import WordIndex, capitalised
from corrigo.english.completion.prefix import key_of, meant_prefixes, typed_sound
from corrigo.english.lexicon import Lexicon
from corrigo.models.runtime import Floats

_FROM_LEXICON = 30
_FROM_WRITER = 20
_SCANNED = 200
_USES_OF_OWN_WORD = 2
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


class _Use(NamedTuple):
    boost: float
    floor: float


class Shortlist:
    def __init__(
        self,
        index: WordIndex,
        lexicon: Lexicon,
        cursor: Cursor,
        counts: Mapping[str, int],
        own: frozenset[str],
    ) -> None:
        """`counts` has the document's words and `own` the user's."""
        self._index, self._lexicon, self._typed = index, lexicon, cursor.typed
        self._counts, self._own, self._unfinished = counts, own, cursor.word
        self._total = sum(counts.values()) + _DOCUMENT_PADDING
        self._spellings = index.spellings[int(cursor.context.endswith(" "))]
        self._capitals = [int(cursor.typed[0].isupper())] if cursor.typed else [0, 1]
        self._missed_capital = _MISSED_CAPITAL if cursor.typed[:1].islower() else 0.0
        self._key, self._prefixes = key_of(cursor.typed), meant_prefixes(cursor.typed)

    def candidates(self, first_pieces: Floats) -> list[Candidate]:
        fits = dict(self._likeliest(first_pieces))
        writers = {word: self._fit(word) for word in self._writers_words()}
        for word in nlargest(_FROM_WRITER, writers, lambda word: exp(writers[word]) * self._use(word).floor):
            if word not in fits and not self._is_misspelling(word, fits):
                fits[word] = writers[word]
        found: dict[str, Candidate] = {}
        for word, fit in fits.items():
            fit += self._missed_capital * word[0].isupper()
            use, row = self._use(word), self._index.row(word)
            for capital in self._capitals:
                text = capitalised(word) if capital else word
                shares = _OWN_SHARES if row is None else self._spellings[capital, row].tolist()[1:]
                found.setdefault(text, Candidate(text, fit + use.boost, exp(fit) * use.floor, *shares))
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

    def _writers_words(self) -> Iterator[str]:
        """The user's words that fit, then the document's commonest, in their usual case."""
        yield from sorted(self._fitting(self._own))
        for word in nlargest(_SCANNED, self._fitting(self._counts), self._counts.__getitem__):
            is_only_here = word == self._unfinished and self._counts[word] == 1
            if not is_only_here and not self._lexicon.is_offensive(word):
                entry = self._lexicon.entry(word)
                yield entry.forms[0][0] if entry.is_offered else word

    def _fitting(self, words: Iterable[str]) -> list[str]:
        words = [word for word in words if word[:1].isalpha() and word.isprintable()]
        if not self._key:
            return words
        # A book has too many words to try each for a slip in its first letter.
        return [word for word in words if key_of(word[0]) == self._key[0] and self._fit(word) > -inf]

    def _fit(self, word: str) -> float:
        key = key_of(word)
        return max(self._prefixes.get(key[: len(self._key) + more], -inf) for more in (-1, 0, 1))

    def _use(self, word: str) -> _Use:
        uses = sum(self._counts.get(form, 0) for form in {word, capitalised(word), word.upper()})
        uses += _USES_OF_OWN_WORD * (word in self._own)
        expected = self._total * 10 ** (max(self._lexicon.zipf(word), _RAREST_ZIPF) - 9)
        boost = _DOCUMENT_POWER * log(1 + _DOCUMENT_WEIGHT * uses / expected)
        return _Use(boost, _DOCUMENT_FLOOR * uses / self._total / (1 + expected))

    def _is_misspelling(self, word: str, others: Iterable[str]) -> bool:
        """A name may well be one letter from a word, but an unknown word in small letters is a slip."""
        if not word.islower() or word in self._own or self._lexicon.knows(word):
            return False
        near = (other for other in others if OSA.distance(word, other.lower()) <= 1 + (len(word) > 7))
        return any(map(self._lexicon.knows, near))
