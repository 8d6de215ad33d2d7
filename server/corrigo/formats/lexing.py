"""Runs a Pygments lexer, and stops it if an input sends its patterns into quadratic time."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.token import _TokenType

from corrigo.errors import InputError

# Many times what real files need, even on a slow machine.
_SECONDS_AT_LEAST = 2.0
_SECONDS_PER_CHARACTER = 1e-4


class Lexeme(NamedTuple):
    kind: _TokenType
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def is_a(self, kind: _TokenType) -> bool:
        """Whether it is of this kind, or of one below it."""
        return self.kind[: len(kind)] == kind


def lex(lexer: Lexer, source: str) -> Iterator[Lexeme]:
    began = time.thread_time()
    # Lexers expect a final line break.
    for count, (start, kind, text) in enumerate(lexer.get_tokens_unprocessed(source + "\n")):
        if (
            count % 16 == 0
            and time.thread_time() - began > _SECONDS_AT_LEAST + start * _SECONDS_PER_CHARACTER
        ):
            line = source.count("\n", 0, start) + 1
            raise InputError(f"cannot read the text as {lexer.name} near line {line}: it takes too long")
        text = text[: max(len(source) - start, 0)]
        # A few lexers misplace the tokens inside here-documents and interpolated strings.
        if text and source.startswith(text, start):
            yield Lexeme(kind, text, start)
