"""The check of a whole document, in slices short enough to be dropped when the text changes."""

from time import monotonic

from corrigo import Checker
from corrigo_lsp.marks import Conditions, Mark, locate, splice, touching
from corrigo_lsp.report import Report, begin, outline_of
from corrigo_lsp.text import Difference, Text

_SLICE = 0.01  # All times are in seconds.
_FIRST_REPORT = 0.15
_BETWEEN_REPORTS = 0.5
_WORK_TO_REPORTING = 8
_PREVIEWED_FROM = 20_000  # Characters. A shorter text is surveyed about as fast as an excerpt.


class Survey:
    def __init__(
        self, checker: Checker, text: Text, conditions: Conditions, focus: int, earlier: Report | None
    ) -> None:
        self._text, self._conditions = text, conditions
        self._check = begin(checker, text.source, conditions, focus)
        self._outline = outline_of(text, self._check.reading) if len(text.source) > _PREVIEWED_FROM else None
        self._earlier: list[Mark] = []
        self._due = monotonic()
        if earlier:
            self._earlier = splice(earlier.marks, Difference.between(earlier.text.lines, text.lines))
            self._due += _BETWEEN_REPORTS if earlier.text is text else _FIRST_REPORT

    def advance(self) -> Report | None:
        """Work for one slice, and report if it is time to."""
        until = monotonic() + _SLICE
        while not self._check.done and monotonic() < until:
            self._check.step()
        started = monotonic()
        if not self._check.done and started < self._due:
            return None
        marks = locate(self._check.findings(), self._text, self._conditions)
        if not self._check.done:
            # Underlines must not vanish from the parts that are still to come.
            marks += [old for old in self._earlier if not touching(marks, old.start, old.end)]
            marks.sort(key=lambda mark: mark.start)
        # The first underline is shown as soon as it is found.
        pause = max(_WORK_TO_REPORTING * (monotonic() - started), _BETWEEN_REPORTS if marks else 0)
        self._due = monotonic() + pause
        return Report(self._text, self._conditions, marks, self._outline, self._check.done, self._check)
