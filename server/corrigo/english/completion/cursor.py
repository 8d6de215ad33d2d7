"""What a paragraph says about the word at the cursor."""

from typing import NamedTuple

import regex

from corrigo.prose import OPAQUE

_LONGEST_WORD = 64
_PREFIX = regex.compile(r"\p{L}[\p{L}\p{M}']*+\Z")
# No word starts inside a number, a path, an address or an identifier, or straight after a closing mark.
_WORD_MAY_START = regex.compile(r"""(?:(?:^|\s)(?:\p{L}+/)?|[—–]|\w--?)[(\["'*_]*\Z""")
_REST_OF_WORD = regex.compile(r"[\p{L}\p{M}']+")
_SENTENCE_GOES_ON = regex.compile(r"[,;:)]? *[\p{Ll}\d]|[.!?,;:]| I\b")
# The context's start moves in steps of this many characters, so that the model can reuse what it has read.
_STEP = 120


class Cursor(NamedTuple):
    context: str  # The text before the word, with its last space.
    typed: str
    word: str  # What is typed, and any letters straight after the cursor.
    after: str  # Empty unless it goes on with the word's sentence.


def typed_prefix(before: str) -> str:
    """The part of a word that ends `before`."""
    match = _PREFIX.search(before[-_LONGEST_WORD:])
    return match[0] if match else ""


def cursor_between(before: str, after: str) -> Cursor | None:
    """None where no word belongs."""
    typed = typed_prefix(before)
    context = before.removesuffix(typed)
    if not _WORD_MAY_START.search(context[-_LONGEST_WORD:]):
        return None
    if start := max(len(context) // _STEP - 1, 0) * _STEP:
        context = context[start:].split(" ", 1)[-1]
    after = after[:_STEP]
    word = typed
    if typed and (rest := _REST_OF_WORD.match(after)):
        word, after = typed + rest[0], after[rest.end() :]
    elif not typed and after[:1].isalnum():
        after = f" {after}"
    after = after if _SENTENCE_GOES_ON.match(after) else ""
    return Cursor(_readable(context).lstrip(), typed, word, _readable(after))


def _readable(text: str) -> str:
    """The models have seen little of capitals throughout, doubled spaces or the stand-in for code."""
    return regex.sub(" +", " ", text.capitalize() if text.isupper() else text).replace(OPAQUE, "X")
