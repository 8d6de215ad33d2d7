"""The units that detectors read: clean text with no markup, hard wraps or curly quotes."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple


class Kind(IntEnum):
    """A plain `Enum` would be hashed in Python, once for each token."""

    WORD = auto()  # Letters of any script, with inner apostrophes. A hyphen is a token of its own.
    ABBREVIATION = auto()  # With its full stops: "e.g.", "Dr."
    NUMBER = auto()
    OPAQUE = auto()  # Code, math, a URL, an address, a path, an identifier: a word of unknown sound.
    MARK = auto()  # Punctuation, a symbol or an emoji.


class Token(NamedTuple):
    text: str
    start: int
    end: int
    kind: Kind


@dataclass(frozen=True, slots=True)
class Sentence:
    """The key of every cache of analysis. Token offsets index `text`."""

    text: str
    fragment: bool  # It may lack a verb, a capital or a full stop.
    tokens: tuple[Token, ...] = field(compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    sentences: tuple[Sentence, ...]
    offsets: tuple[int, ...]  # Where each sentence starts in `text`.
