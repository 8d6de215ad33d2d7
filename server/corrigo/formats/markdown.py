"""Markdown with GFM, front matter, math and MDX, over pulldown-cmark's events."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyromark
import regex
from pyromark import Options

from corrigo.formats import html
from corrigo.formats.builder import Builder, Reading
from corrigo.formats.layout import CASUAL_MARKUP
from corrigo.prose import OPAQUE, Block
from corrigo.remembering import remembering

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_WIKILINKS
)
_FRONT_MATTER = re.compile(
    r"\ufeff?(---|\+\+\+)[ \t]*+(?:\r\n?|\n)(?=[#\[]|[\w\"' -]++[:=])"
    r".*?[\r\n](?:\1|\.\.\.)[ \t]*+(?=[\r\n]|\Z)",
    re.DOTALL,
)
# A blank line, then a line that reads the same whatever came before.
_CUT = re.compile(r"\n\r?\n(?=[A-Z0-9#|]|[-*+] |```)")
_PROBE = "x"  # Put after a chunk: unless it starts a paragraph, the chunk ends inside a fence or HTML.
_FOOTNOTE = "[\u200b"  # A mark in this form is a link, wherever its note is defined.
_BRACED = r"\{(?:[^{}`\n]|\n(?!\n)|\{(?:[^{}`\n]|\n(?!\n)|\{[^{}`\n]*+\})*+\})*+\}"
# What site generators and MDX add. It is overwritten before parsing, which is harmless inside code.
_EXTENSIONS = regex.compile(
    rf"""
      (?P<comment>\{{/\*[^{{}}]{{3,}}+(?<=\*/)\}})
    | ^[ ]{{0,3}}(?P<line>:::.*|\{{[%:][^{{}}\n]*+\}}[ ]*+$|\[TOC\]$)
    | ^[ ]*+(?P<admonition>(?:!!![ ]\w|\?\?\?\+?[ ]\w|===[ ]").*)
    | ^(?P<opaque>(?:import[ ](?:.*[ ]from[ ])?["'{{]|export[ ](?:const|default|function|let|\{{))
                 .*+(?:\n[^\n`~].*+)*+)
    | ^[ ]*+(?P<math>
        \$\$[^$`]{{3,}}+\$\$ | \\begin\{{[a-z]++\*?\}}(?:(?!\\begin\{{|\n\n)[^`])*?\\end\{{[a-z]++\*?\}}
      )
    | (?<!\\)(?P<opaque>{_BRACED}|\\\((?:[^\\`\n]|\\[^()\n])*+\\\))
    | (?P<footnote>\[\^)(?=[^\s\[\]]++\](?!(?<=^[ ]{{0,3}}\[[^\s\[\]]++\]):))
    | (?<!\S)(?P<opaque>:[a-z][a-z0-9_+-]++:)(?!\w)
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_LINE_CONTENT = re.compile(r"[^\s>].*")
_FRAGMENTS = frozenset(
    "Heading Item TableCell FootnoteDefinition DefinitionListTitle DefinitionListDefinition".split()
)
_INLINE = frozenset({"Emphasis", "Strong", "Link"})
_CACHED_CHARACTERS = 50_000  # Besides those of the readings that are kept.
_ENTRY_COST = 100  # What a cached chunk weighs beyond its text, in characters.


@dataclass(frozen=True, slots=True, weakref_slot=True)
class _Chunk:
    reading: Reading
    is_complete: bool
    length: int


def read(source: str) -> Reading:
    """An edit changes one chunk of the source, and the others come from the cache."""
    front_matter = _FRONT_MATTER.match(source)
    first = front_matter.end() if front_matter else 0
    cuts = [first, *(match.end() for match in _CUT.finditer(source, first)), len(source)]
    chunks: list[_Chunk] = []
    whole = Reading([], [], reusable=chunks)
    index, count = 0, 1
    while index < len(cuts) - 1:
        start, end = cuts[index], cuts[min(index + count, len(cuts) - 1)]
        chunks.append(chunk := _read_chunk(source[start:end], end == len(source)))
        if not chunk.is_complete:
            count *= 2
            continue
        whole.blocks.extend(Block(*block[:-1], start) for block in chunk.reading.blocks)
        whole.directives.extend(
            d._replace(start=start + d.start, end=start + d.end) for d in chunk.reading.directives
        )
        index, count = index + count, 1
    return whole


def _parse_chunk(source: str, is_last: bool) -> _Chunk:
    out = Builder(source, keeps_spaces=True)
    length = len(out.source)
    out.source = _EXTENSIONS.sub(_disguise, out.source)
    events = list(_events(out.source if is_last else out.source + _PROBE))
    if not is_last:
        if events[-1][1:3] != ("Paragraph", length):
            return _Chunk(Reading([], []), False, len(source))
        del events[-3:]
    _Walker(out).walk(events)
    return _Chunk(out.finish(), True, len(source))


_read_chunk = remembering(_parse_chunk, _CACHED_CHARACTERS, lambda chunk: chunk.length + _ENTRY_COST)


def _disguise(match: regex.Match[str]) -> str:
    """Plain Markdown of the same length that reads alike."""
    kind = str(match.lastgroup)
    if kind == "comment":
        return f"<!--{match[0][4:-3]}-->"
    if kind == "footnote":
        return _FOOTNOTE
    indent = match[0][: match.start(kind) - match.start()]
    if kind == "opaque":
        return _LINE_CONTENT.sub(lambda content: OPAQUE * len(content[0]), match[0])
    if kind == "math":
        return indent + "<!--".ljust(len(match[kind]) - 3) + "-->"
    # The body of an admonition is indented as that of a list item is.
    return indent + ("#" if kind == "line" else "-   #").ljust(len(match[kind]))


class _Event(NamedTuple):
    kind: str
    name: str  # The tag that starts or ends, or the text.
    start: int
    end: int
    details: Any


def _events(source: str) -> Iterator[_Event]:
    # The parser counts bytes.
    offsets = range(len(source) + 1) if source.isascii() else _offsets_by_byte(source)
    # Every "[label]" counts as a link, because its definition may be in another chunk.
    events = pyromark.events_with_range(source, options=_OPTIONS, broken_link_callback=lambda _: ("", ""))
    for event, span in events:
        kind, name = _unpack(event)
        name, details = _unpack(name)
        yield _Event(kind, name, offsets[span["start"]], offsets[span["end"]], details)


def _unpack(value: Any) -> tuple[Any, Any]:
    return next(iter(value.items())) if isinstance(value, dict) else (value, None)


def _offsets_by_byte(source: str) -> list[int]:
    offsets: list[int] = []
    position = 0
    for wide in re.finditer(r"[^\x00-\x7f]", source):
        offsets += range(position, wide.start())
        offsets += [wide.start()] * len(wide[0].encode())
        position = wide.end()
    return [*offsets, *range(position, len(source) + 1)]


class _Walker:
    def __init__(self, out: Builder) -> None:
        self._out = out
        self._html = html.Reader(out, CASUAL_MARKUP)
        self._fragments = 0  # How many open containers hold fragments.

    def walk(self, events: list[_Event]) -> None:
        out, skipped = self._out, 0  # How deep inside an element that was read whole.
        for index, event in enumerate(events):
            kind, name, start, end, _ = event
            if skipped:
                skipped += (kind == "Start") - (kind == "End")
            elif kind == "InlineHtml":
                self._html.read(start, end)
            elif kind in ("Start", "End") and name not in (*_INLINE, "Image", "Strikethrough"):
                skipped = self._block(event)
            elif self._html.is_hiding:
                continue
            elif kind == "Text":
                self._text(name, start, end, events[index - 1].end)
            elif kind in ("SoftBreak", "HardBreak"):
                self._line_end(event, events[index + 1])
            elif kind in ("Code", "InlineMath", "DisplayMath"):
                out.opaque(start, end)
            elif kind == "Start":
                skipped = self._inline(event)
            elif kind == "End" and name == "Image":
                out.close_aside()

    def _block(self, event: _Event) -> bool:
        """Returns whether the element's content is to be skipped."""
        out, opens = self._out, event.kind == "Start"
        self._html.end_hiding()
        if event.name in _FRAGMENTS:
            self._fragments += 1 if opens else -1
        out.begin(self._fragments > 0)
        if event.name == "HtmlBlock":
            self._html.read(event.start, event.end)
            out.begin(self._fragments > 0)
        is_read = event.name in ("HtmlBlock", "CodeBlock")
        if is_read:
            out.display()
        return is_read

    def _inline(self, event: _Event) -> bool:
        """Returns whether the element's content is to be skipped."""
        out, (_, name, start, end, details) = self._out, event
        # In any other kind of link the text is also the address or the label.
        has_text = name not in ("Link", "Image") or details["link_type"] in (
            "Inline",
            "Reference",
            "ReferenceUnknown",
        )
        if out.source.startswith(_FOOTNOTE, start):
            return True
        if name in ("Image", "Strikethrough") or not has_text or out.source.startswith("[]", start):
            out.opaque(start, end)
        if name == "Image" and has_text:
            out.open_aside()
        return name == "Strikethrough" or not has_text

    def _text(self, text: str, start: int, end: int, previous_end: int) -> None:
        out = self._out
        if out.source[start:end] != text:
            out.literal(text, start, end)
        elif start != previous_end and out.source[start - 1 : start] == "\\":
            out.literal(text[0], start - 1, start + 1)
            out.text(start + 1, end)
        else:
            out.text(start, end)

    def _line_end(self, event: _Event, following: _Event) -> None:
        """It takes in the spaces before it and the next line's indentation and quote marks."""
        out, start, end = self._out, event.start, event.end
        while out.source[start - 1] in " \t":
            start -= 1
        while end < following.start and out.source[end] in " \t>":
            end += 1
        (out.line_break if event.kind == "HardBreak" else out.space)(start, end)
