"""A sequence of elements, matched outward from its rarest one."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from corrigo.english.rules.elements import Element, ElementReader, PatternError, frequency_of
from corrigo.english.rules.scan import Scan

# Inside an element, as in /[a-z]+/, a bracket is no underline.
_WORD = re.compile(r"\[|\S+?(?=(?<!\\)\](?!\S))|\S+")
_MOST_ELEMENTS = 30
_MOST_WAYS = 1000  # To share tokens among optional elements; matching may try them all.


class Match(NamedTuple):
    spans: list[range]  # The positions that each element took.
    underlined: range
    phrase: range  # The underline, and the words round it that the pattern spells out.
    start: int  # Of the underline, in characters.
    end: int


class _Need(NamedTuple):
    """The token at this distance from a pattern's rarest element must have one of the keys, or else none."""

    offset: int
    keys: frozenset[str]
    negated: bool

    @property
    def frequency(self) -> float:
        return 1000 - frequency_of(self.keys) if self.negated else frequency_of(self.keys)


class Pattern:
    def __init__(self, source: str, reader: ElementReader) -> None:
        words = _WORD.findall(source)
        marks = [word for word in words if word in ("[", "]")]
        if marks not in ([], ["[", "]"]):
            raise PatternError(f"{source!r} must have one [ and then one ], or neither")
        words = words if marks else ["[", *words, "]"]
        left, right = words.index("["), words.index("]")
        self._space_before, self._space_after = words[left + 1] == "_", words[right - 1] == "_"
        if words[:right].count("_") > self._space_before + self._space_after:
            raise PatternError(f"{source!r} may have a _ only at either end of its underline")
        self.elements = [reader.read(word) for word in words if word not in ("[", "]", "_")]
        self._underlined = range(left, right - 1 - self._space_before - self._space_after)
        _check(source, self.elements, self._underlined)
        self._anchor = min(range(len(self.elements)), key=lambda i: self.elements[i].frequency)
        self.keys = self.elements[self._anchor].rarest_keys
        self._forward, self._backward = self.elements[self._anchor :], self.elements[: self._anchor][::-1]

    def match(self, scan: Scan, position: int) -> Match | None:
        """The match, if any, whose rarest element is at `position`."""
        for offset, keys, negated in self._needs:
            place = position + offset
            if not 0 <= place < len(scan.keys) or keys.isdisjoint(scan.keys[place]) != negated:
                return None
        spans = self._spans(scan, position)
        return self._with_underline(scan, spans) if spans else None

    @cached_property
    def _needs(self) -> list[_Need]:
        """Least likely first. They rule out nearly every attempt, far sooner than a walk would."""
        before = list(takewhile(_takes_one, self._backward))[::-1]
        placed = enumerate([*before, *takewhile(_takes_one, self._forward)], -len(before))
        needed = [
            _Need(offset, keys, negated)
            for offset, element in placed
            for keys, tests, negated in element.conditions
            if not tests and (offset or keys != self.keys)
        ]
        return sorted(needed, key=lambda need: need.frequency)

    def _spans(self, scan: Scan, position: int) -> list[range]:
        if (before := _walk(self._backward, 0, scan, position - 1, -1)) is None:
            return []
        if (after := _walk(self._forward, 0, scan, position, 1)) is None:
            return []
        spans, first = [], position - sum(before)
        for count in [*before, *reversed(after)]:
            spans.append(range(first, first + count))
            first += count
        return spans

    def covers(self, scan: Scan, span: range) -> bool:
        """Whether some match shares a token with `span`."""
        reach = sum(element.most for element in self.elements)
        for position in range(max(span.start - reach, 0), min(span.stop + reach, len(scan.keys))):
            match = not self.keys.isdisjoint(scan.keys[position]) and self.match(scan, position)
            if match and match.underlined.start < span.stop and span.start < match.underlined.stop:
                return True
        return False

    def _with_underline(self, scan: Scan, spans: list[range]) -> Match | None:
        first, stop = spans[self._underlined[0]].start, spans[self._underlined[-1]].stop
        span = range(max(first, 1), min(stop, len(scan.tokens) - 1))
        if not span:
            return None
        start = scan.tokens[span.start - 1].end if self._space_before else scan.tokens[span.start].start
        end = scan.tokens[span.stop].start if self._space_after else scan.tokens[span.stop - 1].end
        spelt = [span, *(s for s, element in zip(spans, self.elements, strict=True) if element.is_spelt_out)]
        phrase = range(min(s.start for s in spelt), max(s.stop for s in spelt))
        return Match(spans, span, phrase, start, end)


def _check(source: str, elements: Sequence[Element], underlined: range) -> None:
    if not underlined:
        raise PatternError(f"{source!r} underlines nothing")
    if len(elements) > _MOST_ELEMENTS or math.prod(e.most - e.least + 1 for e in elements) > _MOST_WAYS:
        raise PatternError(f"{source!r} has too many elements, or too many optional ones")
    if not any(element.rarest_keys for element in elements):
        raise PatternError(f"{source!r} needs a word or a class that must be there, such as :word")


def _takes_one(element: Element) -> bool:
    return element.least == element.most == 1


def _walk(elements: Sequence[Element], index: int, scan: Scan, position: int, step: int) -> list[int] | None:
    """How many tokens each element takes, the last element first. Each takes as many as it can."""
    if index == len(elements):
        return []
    element, count = elements[index], 0
    while (
        count < element.most
        and 0 <= position + count * step < len(scan.keys)
        and element.matches(scan, position + count * step)
    ):
        count += 1
    while count >= element.least:
        rest = _walk(elements, index + 1, scan, position + count * step, step)
        if rest is not None:
            return [*rest, count]
        count -= 1
    return None
