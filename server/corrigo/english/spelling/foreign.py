"""Finds passages in other languages, by how much commoner their words are there than in English."""

from functools import lru_cache

import regex

from corrigo.english.lexicon import STANDARD, load_lexicon
from corrigo.english.table import look_up
from corrigo.sentence import Kind, Sentence, Token

_LATIN = regex.compile(r"[\p{Latin}']+")
_FEWEST_WORDS = 3
_TELLING = 0.5  # A word that leans further counts towards them.
_ENOUGH = 4.5  # In sum over a passage, in units of Zipf frequency.


def is_foreign(sentence: Sentence) -> bool:
    """Whether most of the sentence is in another language."""
    foreign = foreign_words(sentence)
    return bool(foreign) and 2 * len(foreign) > sum(token.kind is Kind.WORD for token in sentence.tokens)


def is_latin(word: str) -> bool:
    return word.isascii() or bool(_LATIN.fullmatch(word))


def foreign_words(sentence: Sentence) -> set[Token]:
    words = [token for token in sentence.tokens if token.kind is Kind.WORD]
    leanings = [_leaning(token.text) for token in words]
    if max(leanings, default=0) <= _TELLING:
        return set()
    if sum(leanings) >= min(_ENOUGH, 2 * len(words)) and (len(words) > 1 or leanings[0] > 2.5):
        return set(words)
    found: set[Token] = set()
    first, total, best = 0, 0.0, 0.0
    for index, leaning in enumerate(leanings):
        total += leaning
        if total <= max(0, best - _ENOUGH):
            first, total, best = index + 1, 0.0, 0.0
        elif total > best:
            best = total
            if total >= _ENOUGH and sum(x > _TELLING for x in leanings[first : index + 1]) >= _FEWEST_WORDS:
                found.update(words[first : index + 1])
    return found


@lru_cache(8000)
def _leaning(word: str) -> float:
    """Above zero if the word speaks for another language. A misspelling or a name must say little."""
    if not is_latin(word):
        return 3.0
    lexicon = load_lexicon()
    entry = lexicon.entry(word)
    # English words turn up in every language, and the highest of many frequencies flatters them.
    lead = entry.foreign_zipf - entry.zipf
    if entry.size_as(word.lower()) <= STANDARD:
        return min(lead - 0.7, 2.0) if lead > 1.7 else min(max(lead - 1, -2.0), 0.0)
    if entry.size_as(word) <= STANDARD:
        return min(max(lead - 1, 0.0), 2.0)
    if look_up("misspellings", word.lower()) and entry.foreign_zipf < 5.5:
        return 0.0
    if entry.foreign_zipf:
        return min(lead, 2.5)
    is_elided = "'" in word[1:3] and bool(lexicon.entry(word.partition("'")[2]).foreign_zipf)
    return 2.0 if is_elided or not word.isascii() else 0.3
