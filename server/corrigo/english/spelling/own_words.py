"""The words that a user has added, and the text that they make right."""

import re
from functools import lru_cache

import regex

from corrigo.english.lexicon import load_lexicon
from corrigo.english.spelling.screening import without_possessive
from corrigo.normalise import normalise

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}']*")
_PLURAL = re.compile(r"(?<=[hosxz])es$")
_EVERYDAY_ZIPF = 5.0


class OwnWords:
    def __init__(self, entries: frozenset[str]) -> None:
        self._entries = {normalise(entry).text for entry in entries}
        # Each word of the entries, by its lower case.
        self.written = {word.lower(): word for word in _words(" ".join(sorted(self._entries)))}

    def accept(self, text: str) -> bool:
        """Whether `text` is an entry, or has a word of one: in any capitals, or its possessive or plural."""
        if not self._entries:
            return False
        return (
            text in self._entries
            or text.lower() in self._entries
            or any(map(self._has, _words(text.lower())))
        )

    def _has(self, word: str) -> bool:
        stems = (word, word.removesuffix("s"), _PLURAL.sub("", word))
        return any(stem in self.written for stem in stems) and not _is_everyday(word)


own_words = lru_cache(16)(OwnWords)


def _words(text: str) -> list[str]:
    return [without_possessive(word) for word in _WORD.findall(text)]


def _is_everyday(word: str) -> bool:
    """Adding "IT" or "The Hague" says nothing about "it", "its" or "the"."""
    lexicon = load_lexicon()
    return lexicon.zipf(word) >= _EVERYDAY_ZIPF and lexicon.knows(word) and not lexicon.entry(word).regional
