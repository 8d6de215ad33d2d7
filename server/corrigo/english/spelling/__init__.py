"""Spelling in context. Start reading at `speller`."""

from corrigo.english.spelling.foreign import is_foreign
from corrigo.english.spelling.messages import RULES
from corrigo.english.spelling.own_words import own_words
from corrigo.english.spelling.speller import Speller
from corrigo.english.spelling.suspect import Suspect

__all__ = ["RULES", "Speller", "Suspect", "is_foreign", "own_words"]
