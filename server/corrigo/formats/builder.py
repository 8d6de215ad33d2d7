"""Collects what a reader finds into blocks. Every format's white space is settled here."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from corrigo.normalise import normal_runs
from corrigo.prose import OPAQUE, Block, Run
from corrigo.suppression import DIRECTIVE, Directive

Span = tuple[int, int]

_SKIPPED = re.compile(r"\A\ufeff|\r(?=\n)")
_UNENCODABLE = re.compile(r"[\ud800-\udfff]")
_WRAP = re.compile(r"\n(?<!\xad\n)[ \t]*+")
_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r"""[.!?:…]["')\]»]{0,3}$""")
_HYPHENATED = re.compile(r"[^\W\d_]-")
_DEEPEST_INLINE = 8
_DEEPEST_INDENT = 40


class Reading(NamedTuple):
    blocks: list[Block]  # In the order of their starts.
    directives: list[Directive]
    identifiers: frozenset[str] = frozenset()  # A program's own names, which its comments may use.
    reusable: Sequence[object] = ()  # What the next reading of a like source can use, while this one is kept.


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-4:]))


def inline_markup(alternatives: str, openings: str = "_") -> regex.Pattern[str]:
    """A pattern for `Builder.inline`. For speed, it is tried only at marks and at `openings`."""
    return regex.compile(rf"(?=[^\w ]|{openings})(?:{alternatives})", regex.VERBOSE)


def first_group(match: regex.Match[str], *names: str) -> str | None:
    """The first of the named groups that took part. `lastgroup` misleads where a name is used twice."""
    groups = match.groupdict()
    return next((name for name in names if groups.get(name) is not None), None)


def overwritten(text: str, spans: Iterable[Span]) -> str:
    """`text` with the ordered `spans` blanked, and every offset and line where it was."""
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], "\n".join(" " * len(line) for line in text[start:end].split("\n"))]
        position = end
    return "".join([*parts, text[position:]])


@dataclass
class _Draft:
    fragment: bool = False
    growth: range | None = None
    runs: list[Run] = field(default_factory=list)
    space: Run | None = None  # Held back until more prose follows.
    may_end: bool = False  # The space is a forced line break.


class Builder:
    """Readers work on `source`, which has no BOM and only "\\n"; `finish` gives the original's offsets.

    A reader may put an `overwritten` copy in its place, so that a comment's markers read as indentation.
    """

    def __init__(self, source: str, *, keeps_spaces: bool = False, stops_optional: bool = True) -> None:
        """With `keeps_spaces`, rules see doubled spaces. With `stops_optional`, a paragraph that
        lacks its full stop is a fragment: in markup it is a caption or leads into code or a list."""
        skipped = _SKIPPED.finditer(source) if "\r" in source or source[:1] == "\ufeff" else ()
        # A dropped BOM moves offset 0 too; a dropped CR stays with the LF after it.
        self._skips = [match.start() - count - (match[0] != "\r") for count, match in enumerate(skipped)]
        source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.source = source if source.isascii() else _UNENCODABLE.sub("\ufffd", source)
        self._keeps_spaces, self._stops_optional = keeps_spaces, stops_optional
        self._blocks: list[Block] = []
        self._directives: list[Directive] = []
        self._draft = _Draft()
        self._suspended: list[_Draft] = []
        self._after_display = False

    def begin(self, fragment: bool = False, growth: range | None = None) -> None:
        """End the block under way; what follows is the next."""
        draft, self._draft = self._draft, _Draft(fragment, growth)
        if not draft.runs:
            return
        block = Block.of([self._in_original(run) for run in draft.runs] if self._skips else draft.runs)
        if _LETTER.search(block.text):
            carries_on = self._after_display and block.text[0].islower()
            unfinished = self._stops_optional and not ends_sentence(block.text)
            is_fragment = draft.fragment or carries_on or unfinished
            self._blocks.append(block._replace(fragment=is_fragment, growth=draft.growth))
        self._after_display = False

    def end_paragraph(self) -> None:
        """End the block; the next is of the same kind."""
        self.begin(self._draft.fragment)

    def display(self) -> None:
        """Code or a formula on lines of its own. The sentence before it may go on after it."""
        self.end_paragraph()
        self._after_display = True

    def open_aside(self, fragment: bool = True) -> None:
        """Set the sentence aside for a footnote or the like, which is a block of its own."""
        self._suspended.append(self._draft)
        self._draft = _Draft(fragment)

    def close_aside(self) -> None:
        self.begin()
        if self._suspended:
            self._draft = self._suspended.pop()

    @contextmanager
    def aside(self) -> Iterator[None]:
        self.open_aside()
        yield
        self.close_aside()

    def text(self, start: int, end: int) -> None:
        # Most lines need no normalising, and that is quick to see once their line breaks are gone.
        for wrap in _WRAP.finditer(self.source, start, end):
            self._line(start, wrap.start())
            self.space(*wrap.span())
            start = wrap.end()
        self._line(start, end)

    def literal(self, text: str, start: int, end: int, *, fixed: bool = False) -> None:
        """Markup that stands for characters, as an entity or an escape does."""
        text = "".join(run.text for run in normal_runs(text))
        if text.isspace():
            self.space(start, end, fixed=True)
        elif text:
            self._add(Run(text, start, end, fixed))

    def opaque(self, start: int, end: int) -> None:
        runs = self._draft.runs
        if runs and runs[-1].text == OPAQUE and runs[-1].end == start and not self._draft.space:
            start = runs.pop().start
        if start < end:
            self._add(Run(OPAQUE, start, end, fixed=True))

    def space(self, start: int, end: int, *, fixed: bool = False) -> None:
        """White space. More of it beyond dropped markup counts as part of that markup."""
        held = self._draft.space
        if start < end and (not held or held.end == start):
            self._draft.space = Run(
                " ", held.start if held else start, end, fixed or bool(held and held.fixed)
            )

    def line_break(self, start: int, end: int) -> None:
        """A forced line break: it ends the block unless a small letter follows."""
        self.space(start, end, fixed=True)
        self._draft.may_end = True

    def comment(self, start: int, end: int, body: str) -> None:
        """A comment of the markup. Its `body` is not checked, but it may be a directive."""
        for match in DIRECTIVE.finditer(body) if "corrigo:" in body else ():
            names = tuple(match["names"].replace(",", " ").split())
            self._directives.append(Directive(match["action"], names, *map(self._original, (start, end))))

    def inline(self, markup: regex.Pattern[str], start: int, end: int, depth: int = 0) -> None:
        """Read text with inline `markup`. Each match is dropped, but for the part that a group names:

        `text` is more of the sentence, `aside` is a block of its own, `escaped` is how the match reads,
        `comment` may be a directive; with `opaque` or `line_break`, the whole match is that.
        """
        for match in markup.finditer(self.source, start, end) if depth < _DEEPEST_INLINE else ():
            self.text(start, match.start())
            start = match.end()
            match first_group(match, "opaque", "text", "aside", "escaped", "comment", "line_break"):
                case "text":
                    self.inline(markup, *match.span("text"), depth + 1)
                case "aside":
                    with self.aside():
                        self.inline(markup, *match.span("aside"), depth + 1)
                case "escaped":
                    self.literal(match["escaped"], *match.span())
                case "comment":
                    self.comment(*match.span(), match["comment"])
                case "opaque":
                    self.opaque(*match.span())
                case "line_break":
                    self.line_break(*match.span())
        self.text(start, end)

    def stands_alone(self, start: int, end: int) -> bool:
        """Whether the span has its lines to itself."""
        before, after = (
            self.source[max(start - _DEEPEST_INDENT, 0) : start],
            self.source[end : end + _DEEPEST_INDENT],
        )
        return not (before.rpartition("\n")[2].strip() or after.partition("\n")[0].strip())

    def finish(self) -> Reading:
        while self._suspended:
            self.close_aside()
        self.begin()
        self._directives.sort(key=lambda directive: directive.start)
        return Reading(sorted(self._blocks, key=lambda block: block.start), self._directives)

    def _line(self, start: int, end: int) -> None:
        for run in normal_runs(self.source[start:end], start):
            text, first, last, _ = run
            if text[0] != " " != text[-1]:
                self._add(run)
            elif not (core := text.strip(" ")):
                self.space(first, last)
            else:
                inner = first + text.index(core[0])
                self.space(first, inner)
                self._add(Run(core, inner, inner + len(core)))
                self.space(inner + len(core), last)

    def _add(self, run: Run) -> None:
        draft = self._draft
        if draft.runs and (space := draft.space):
            if draft.may_end and not run.text[0].islower():
                fragment = draft.fragment
                draft.fragment = fragment or not ends_sentence(draft.runs[-1].text)
                self.begin(fragment, draft.growth)
                draft = self._draft
            else:
                self._add_space(space, run)
        draft.space, draft.may_end = None, False
        draft.runs.append(run)

    def _add_space(self, space: Run, following: Run) -> None:
        runs = self._draft.runs
        last, written = runs[-1], self.source[space.start : space.end]
        if space.end < following.start and following.text[0] in ",.;:!?)":
            return  # The space belongs to dropped markup: "word \label{a}."
        if last.end < space.start and last.text[-1] == "(":
            return
        if "\n" in written and last.end == space.start and _HYPHENATED.fullmatch(last.text[-2:]):
            # Only a dictionary could tell "exam-ple" from "well-known", so the word is left alone.
            runs[-1] = Run(last.text[:-1], last.start, last.end - 1)
            space = Run(OPAQUE, last.end - 1, space.end, fixed=True)
        elif len(written) > 1 and self._keeps_spaces and not written.strip(" "):
            space = space._replace(text=written)
        runs.append(space)

    def _in_original(self, run: Run) -> Run:
        return Run(run.text, self._original(run.start), self._original(run.end), run.fixed)

    def _original(self, offset: int) -> int:
        return offset + bisect_left(self._skips, offset)
