"""Chooses between "a" and "an" by the sound that follows."""

import re
import unicodedata
from typing import Literal

from corrigo.english.inflection import tags_of
from corrigo.english.table import look_up

Article = Literal["a", "an"]

_ACCENT = re.compile("[\u0300-\u036f]")
_FIRST_PART = re.compile(r"[A-Za-z][^\W\d_]*|[0-9][0-9,]*")
_VOWEL_SOUND = re.compile(r"(?!eu|ewe|once|one(?![ir]))[aeio]|u(?!ni)[lmnp]|unin|unimp|hour|honest|hono|heir")
_NAMED_WITH_A_VOWEL = "aefhilmnorsx"  # "ef", "aitch", "el"
# A start that English can say without spelling it out.
_SAYABLE = re.compile(r"(?:[fhlmnr]|f[lrj]|rh|s[chkmnpltwv]?|s[cpth]r|s[cp][hl]|sq(?=u))[aeiouy]")
_ACRONYM = re.compile(r"[^aeiou]{1,2}[aeiou][^aeiou][aeiou]")  # "NASA", "FIFA", "SCUBA"
_SAID_BOTH_WAYS = re.compile(r"histori[ac]|herb|homage|(?:sql|scsi|smtp|mkdir|sram|rtfm|nvidia|uber)\b")


def indefinite_article(word: str) -> Article | None:
    """None where the sound is unknown, or where both articles are used."""
    match = _FIRST_PART.match(_ACCENT.sub("", unicodedata.normalize("NFKD", word)))
    if not match:
        return None
    start, lower = match[0], match[0].lower()
    if start[0].isdigit():
        return _before_number(start)
    if _SAID_BOTH_WAYS.match(lower):
        return None
    if len(start) == 1:
        return _before_letter(lower)
    if start[:2].isupper() and start[2:].islower() and len(start) > 3:
        return None  # "NUnit" may start with a letter's name, or be a slip of the shift key.
    return _before_capitals(lower) if start[:2].isupper() else _before_word(lower)


def by_spelling(word: str) -> Article:
    """What the first letters suggest. The table holds the words where that is wrong or in doubt."""
    return "an" if _VOWEL_SOUND.match(word) else "a"


def is_in_doubt(word: str) -> bool:
    """Whether the first letters leave the sound open: "unimodal" and "unimpressed", "usage" and "usher"."""
    return word[0] in "ux" and by_spelling(word) == "a"


def _before_word(word: str) -> Article | None:
    match look_up("articles", word):
        case "a":
            return "a"
        case "an":
            return "an"
        case "both":
            return None
    if is_in_doubt(word):
        return None
    article = by_spelling(word)
    # An unknown short word may be read letter by letter, as "npm" is, or not, as "src" is.
    is_word = tags_of(word) or word.startswith("eu") or (len(word) > 4 and _SAYABLE.match(word))
    return article if is_word or article == _before_letter(word[0]) else None


def _before_capitals(word: str) -> Article | None:
    spelt = _before_letter(word[0])
    if tags_of(word):
        # "SMALL" is shouted, while "LED" and "SAT" may be either.
        said = _before_word(word)
        return said if len(word) > 3 or said == spelt else None
    if look_up("articles", word) == spelt:
        return spelt
    if word[0] == "u":
        # "UNHCR" is spelt out, and "UNTRUSTED" is not.
        return None if len(word) > 4 and by_spelling(word) == "an" else spelt
    if word[0] not in "fhlmnrsx":
        return spelt if spelt == by_spelling(word) or len(word) <= 3 else None
    if _SAYABLE.match(word) or word[0] == "x":
        return "a" if _ACRONYM.match(word) and word[0] != "x" else _if_no_vowel(word)
    return spelt if len(word) <= 4 else _if_no_vowel(word)


def _if_no_vowel(word: str) -> Article | None:
    return "an" if set(word).isdisjoint("aeiouy") else None


def _before_letter(letter: str) -> Article:
    return "an" if letter in _NAMED_WITH_A_VOWEL else "a"


def _before_number(number: str) -> Article | None:
    digits = number.replace(",", "")
    if digits[:2] in ("11", "18"):
        # 18 and 18,000 start with "eighteen", and 180 with "one"; 1800 can start with either.
        return None if len(digits) == 4 else "an" if len(digits) % 3 == 2 else "a"
    return None if digits[0] == "0" else "an" if digits[0] == "8" else "a"
