"""A sentence with the fixes found so far applied, which is what the tagger reads."""

import string
from collections.abc import Iterable

from corrigo.english.grammar.edit import Change
from corrigo.english.sentences import as_sentence
from corrigo.sentence import Sentence

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


class Draft:
    def __init__(self, original: Sentence, fixes: Iterable[Change]) -> None:
        """The fixes must not overlap."""
        self._original, self._fixes = original, sorted(fixes)
        text = original.text
        for start, end, new in reversed(self._fixes):
            text = text[:start] + new + text[end:]
        # The encoder reads capitals badly.
        self._shouted = original.text.isupper() and len(original.tokens) > 2
        if self._shouted:
            text = text[:1] + text[1:].translate(_LOWER).replace(" i ", " I ").replace(" i'", " I'")
        self.sentence = original if text == original.text else as_sentence(text, original.fragment)

    def original_offset(self, offset: int) -> int:
        """An offset inside a fix goes to that fix's start."""
        for start, end, new in self._fixes:
            if offset <= start:
                break
            if offset < start + len(new):
                return start
            offset += end - start - len(new)
        return offset

    def to_original(self, change: Change) -> Change | None:
        """None if the change touches an earlier fix or changes nothing."""
        start = self.original_offset(change.start)
        end = start + change.end - change.start
        text = change.text.upper() if self._shouted else change.text
        if (
            any(fix.start < end and start < fix.end for fix in self._fixes)
            or text == self._original.text[start:end]
        ):
            return None
        return Change(start, end, text)
