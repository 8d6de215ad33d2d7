"""Turns text as people save it into the one plain form that detectors read."""

import re
import unicodedata
from collections.abc import Iterator

import regex

from corrigo.prose import OPAQUE, Block, Run

_SAME_WIDTH = str.maketrans("‘’ʼ“”„‐‑", "'''\"\"\"--")
_SPACE = r"(?P<space>\s{2,}|[^\S ])"
_INVISIBLE = r"\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_UNTIDY = regex.compile(
    rf"{_SPACE}|(?P<invisible>\xad\n[ \t]*|\x1b\[[0-9;]{{0,20}}m|[{_INVISIBLE}])|(?P<opaque>{OPAQUE}+)"
    r"|(?P<accent>(?<=\p{L})[´`](?=\p{L}))|(?P<composed>\p{L}\p{M}{1,4})|(?P<ligature>[ﬀ-ﬆ])"
    r"|(?P<surrogate>[\ud800-\udfff])"
)
# Most text has none of this, and looking for it is ten times as fast as the full pattern.
_MAYBE_UNTIDY = re.compile(r"[^ -_a-~]")


def normalise(text: str) -> Block:
    """A hard wrap reads as one space, accents are composed, and quotes are straight."""
    return Block.of(list(normal_runs(text)))


def normal_runs(text: str, origin: int = 0) -> Iterator[Run]:
    """The runs of `text`, which stands at `origin` in its source."""
    position = 0
    if "  " in text or _MAYBE_UNTIDY.search(text):
        if not text.isascii():
            text = text.translate(_SAME_WIDTH)
        for match in _UNTIDY.finditer(text):
            start, end = match.span()
            if position < start:
                yield Run(text[position:start], origin + position, origin + start)
            if tidy := _tidy(match):
                yield Run(tidy, origin + start, origin + end, tidy == OPAQUE)
            position = end
    if position < len(text):
        yield Run(text[position:], origin + position, origin + len(text))


def _tidy(match: regex.Match[str]) -> str:
    match match.lastgroup:
        case "space":
            # A run of plain spaces stays, so that a rule can see it.
            return " " if match[0].strip(" ") else match[0]
        case "opaque":
            return OPAQUE
        case "accent":
            return "'"
        case "composed":
            return unicodedata.normalize("NFC", match[0])
        case "ligature":
            return unicodedata.normalize("NFKC", match[0])
        case "surrogate":
            return "\ufffd"
    return ""
