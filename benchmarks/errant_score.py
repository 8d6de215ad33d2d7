"""Scores corrected text with ERRANT: an edit is right if a reference has the same span and words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

import errant

from benchmarks.corpus import Case, references
from corrigo.normalise import normalise

Edits = dict[tuple[int, int, str], str]  # The type of each edit, by its span and its words.


class Score(NamedTuple):
    right: int
    wrong: int
    missed: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.right + self.wrong, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.right + self.missed, 1)

    @property
    def f_half(self) -> float:
        return 125 * self.right / max(1.25 * self.right + self.wrong + 0.25 * self.missed, 1)


class Scorer:
    def __init__(self) -> None:
        self._annotator = errant.load("en")
        self._parse = cache(lambda text: self._annotator.parse(text, tokenise=True))
        self._edits = cache(self._find_edits)

    def by_type(self, cases: list[Case], corrected: Iterable[str]) -> dict[str, Score]:
        """The score for each error type and for "ALL". A text is held to the reference nearest to it."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for case, text in zip(cases, corrected, strict=True):
            made = self._edits(case["text"], text)
            golds = [self._edits(case["text"], reference) for reference in references(case)]
            gold = max(golds, key=lambda edits: (len(edits.keys() & made.keys()), -len(edits)))
            for edit, kind in (made | gold).items():
                outcome = "wrong" if edit not in gold else "right" if edit in made else "missed"
                counts[kind][outcome] += 1
                counts["ALL"][outcome] += 1
        return {kind: Score(*(count[name] for name in Score._fields)) for kind, count in counts.items()}

    def _find_edits(self, text: str, corrected: str) -> Edits:
        text, corrected = _tidy(text), _tidy(corrected)
        if text == corrected:
            return {}
        old, new = self._parse(text), self._parse(corrected)
        # ERRANT's alignment is quadratic, so a paragraph goes in stretches, cut where five tokens agree.
        matcher = SequenceMatcher(None, [t.text for t in old], [t.text for t in new], autojunk=False)
        edits: Edits = {}
        for group in matcher.get_grouped_opcodes(2):
            first, end, new_first, new_end = group[0][1], group[-1][2], group[0][3], group[-1][4]
            for edit in self._annotator.annotate(old[first:end], new[new_first:new_end]):
                edits[first + edit.o_start, first + edit.o_end, edit.c_str] = edit.type[2:]
        return edits


def _tidy(text: str) -> str:
    """The corpora mark neither white space nor the style of quotes."""
    return " ".join(normalise(text).text.split())
