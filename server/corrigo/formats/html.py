"""HTML, over the standard library's parser. Markdown hands its own HTML to the same code."""

import html
import re
from collections.abc import Sequence
from html.parser import HTMLParser
from typing import NamedTuple

import regex

from corrigo.formats.builder import Builder, Reading, inline_markup

_PHRASING = frozenset(
    "a abbr b bdi bdo big cite data dfn em font i ins mark nobr q small span strong time u wbr".split()
)
_OPAQUE = frozenset("code del kbd math ruby s samp strike sub sup svg tt var".split())
_OPAQUE_VOID = frozenset("embed img input".split())
_DISPLAYED = frozenset("listing pre script style textarea xmp".split())
_STRUCTURE = frozenset(
    "address article aside body button caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li link main menu meta nav ol option "
    "picture section select source summary table tbody td tfoot th thead title tr ul video".split()
)
_PARAGRAPHS = frozenset({"p", "blockquote"})
_WORDLESS = _PHRASING | _PARAGRAPHS | _STRUCTURE | _DISPLAYED
_VOID = _OPAQUE_VOID | {"area", "base", "br", "col", "hr", "link", "meta", "source", "track", "wbr"}
_ENTITY = re.compile(r"&(?:#\d{1,7};?|#[xX][0-9a-fA-F]{1,6};?|\w{2,32};)")
_TEMPLATES = inline_markup(
    r"""
      \{\#(?P<comment>(?:[^{}\#]|\#(?!\}))*+)\#\} | \{%[^{}]*+\}(?P<line_break>)
    | (?P<opaque>\{\{\{?[^{}]*+\}\}\}? | \\\((?:[^\\]|\\[^()])*+\\\) | \\\[(?:[^\\]|\\[^\[\]])*+\\\]
        | \$\$[^$]++\$\$)
    """
)

_Attributes = Sequence[tuple[str, str | None]]


class _Event(NamedTuple):
    kind: str = ""
    name: str = ""  # Of the tag, or the text of the comment.
    attributes: _Attributes = ()
    start: int = 0


def read(source: str) -> Reading:
    out = Builder(source)
    Reader(out, _TEMPLATES).read(0, len(out.source))
    return out.finish()


class Reader(HTMLParser):
    """An element can stay open from one `read` to the next, as inline HTML does in Markdown."""

    def __init__(self, out: Builder, markup: regex.Pattern[str]) -> None:
        super().__init__()
        self._out, self._markup = out, markup
        self._hidden: list[str] = []  # The open element whose content is not prose, and its nested namesakes.
        self._hidden_start = 0
        self._line_starts, self._end = [0], 0
        self._event = _Event()  # The latest, which is read once the next one shows where it ends.

    @property
    def is_hiding(self) -> bool:
        return bool(self._hidden)

    def end_hiding(self) -> None:
        self._hidden.clear()

    def read(self, start: int, end: int) -> None:
        # Older Pythons raise on unknown "<![" sections and on endless numeric entities.
        text = re.sub(
            r"<!\[|&(?=#\d{8})", lambda match: "<!-" if match[0] != "&" else " ", self._out.source[start:end]
        )
        self.reset()
        self._line_starts = [start, *(start + match.end() for match in re.finditer("\n", text))]
        self._end = end
        # Closing the parser would take quadratic time on unfinished tags; a last tag flushes it instead.
        self.feed(text + "<!>")
        self._follow("")

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        self._follow("void" if tag in _VOID else "open", tag, attrs)

    def handle_startendtag(self, tag: str, attrs: _Attributes) -> None:
        self._follow("void", tag)

    def handle_endtag(self, tag: str) -> None:
        self._follow("close", tag)

    def handle_data(self, data: str) -> None:
        if self._event.kind != "text":
            self._follow("text")

    def handle_comment(self, data: str) -> None:
        self._follow("comment", data)

    def handle_decl(self, decl: str) -> None:
        self._follow("comment")

    def handle_pi(self, data: str) -> None:
        self._follow("void", "embed")

    def _follow(self, kind: str, name: str = "", attributes: _Attributes = ()) -> None:
        """Events are not kept: the garbage collector would visit a long document's again and again."""
        line, column = self.getpos()
        end = min(self._line_starts[line - 1] + column, self._end)
        event, self._event = self._event, _Event(kind, name, attributes, end)
        if event.kind == "comment":
            self._out.comment(event.start, end, "" if self._hidden else event.name)
        elif self._hidden:
            self._pass_hidden(event.kind, event.name, end)
        elif event.kind == "text":
            self._text(event.start, end)
        elif event.kind:
            self._tag(event.kind, event.name, dict(event.attributes), event.start, end)

    def _tag(self, kind: str, name: str, attributes: dict[str, str | None], start: int, end: int) -> None:
        out = self._out
        is_foreign = name != "html" and not (attributes.get("lang") or "en").lower().startswith("en")
        is_verbatim = attributes.get("translate") == "no" or attributes.get("spellcheck") == "false"
        if name in _PARAGRAPHS or name in _STRUCTURE:
            out.begin(fragment=kind == "open" and name in _STRUCTURE and name not in ("body", "div"))
        elif name in _DISPLAYED:
            out.display()
        if kind == "open" and (name in _OPAQUE or name in _DISPLAYED or is_foreign or is_verbatim):
            self._hidden, self._hidden_start = [name], start
        elif name == "br":
            out.line_break(start, end)
        elif name not in _WORDLESS:
            # A component alone on its line holds paragraphs; elsewhere it is a word, as "<name>" is.
            if name not in _OPAQUE_VOID and out.stands_alone(start, end):
                out.begin(fragment=True)
            elif kind != "close":
                out.opaque(start, end)

    def _pass_hidden(self, kind: str, name: str, end: int) -> None:
        if name == self._hidden[0] and kind == "open":
            self._hidden.append(name)
        elif name == self._hidden[0] and kind == "close":
            self._hidden.pop()
            if not self._hidden and (name in _OPAQUE or name in _PHRASING):
                self._out.opaque(self._hidden_start, end)

    def _text(self, start: int, end: int) -> None:
        for entity in _ENTITY.finditer(self._out.source, start, end):
            self._out.inline(self._markup, start, entity.start())
            if (text := html.unescape(entity[0])).endswith(";") and len(text) > 1:
                self._out.opaque(*entity.span())
            else:
                self._out.literal(text, *entity.span())
            start = entity.end()
        self._out.inline(self._markup, start, end)
