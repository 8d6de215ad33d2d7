"""Which words the typed letters may begin, allowing for a slip."""

import unicodedata
from string import ascii_lowercase

from jellyfish import metaphone

# log P(typed | meant).
_SLIP = -6.0
_FIRST_LETTER_SLIP = -9.0
_DOUBLING_SLIP = -4.5
_MISSED_APOSTROPHE = -2.0
SOUND_ALIKE = -7.5

# Fewer letters are one slip from too many words.
_SHORTEST_WITH_SLIP = 3
_SHORTEST_BY_SOUND = 5


def key_of(word: str) -> str:
    """The word without the capitals and accents that a writer may leave out."""
    key = word.lower()
    if key.isascii():
        return key
    return "".join(
        letter for letter in unicodedata.normalize("NFD", key) if not unicodedata.combining(letter)
    )


def sound_of(word: str) -> str:
    return metaphone(key_of(word))


def typed_sound(typed: str) -> str:
    """Empty if too little is typed to go by its sound."""
    sound = sound_of(typed)
    return sound if len(typed) >= _SHORTEST_BY_SOUND and len(sound) >= 3 else ""


def meant_prefixes(typed: str) -> dict[str, float]:
    """The starts of keys that the writer may have meant, each with log P(typed | meant)."""
    key = key_of(typed)
    meant = {key: 0.0} | {f"{key[:index]}'{key[index:]}": _MISSED_APOSTROPHE for index in range(1, len(key))}
    if len(key) < _SHORTEST_WITH_SLIP or key.endswith("'"):
        return meant
    for index, letter in enumerate(key):
        head, tail = key[:index], key[index + 1 :]
        slips = [head + tail, head + tail[:1] + letter + tail[1:]]
        slips += [head + other + rest for other in ascii_lowercase for rest in (tail, letter + tail)]
        for slip in slips:
            meant[slip] = max(meant.get(slip, _FIRST_LETTER_SLIP), _SLIP if index else _FIRST_LETTER_SLIP)
        if tail:
            doubling = head + tail if letter == tail[0] else head + letter * 2 + tail
            meant[doubling] = _DOUBLING_SLIP
    return meant
