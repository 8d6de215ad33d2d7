"""Typst: markup that holds code, which in turn holds markup in square brackets."""

import re
import sys
from dataclasses import dataclass

from corrigo.formats.builder import Builder, Reading

_LABEL = r"<[\w:.-]++>"
_EITHER_MODE = r"""
      (?P<comment>//.*+|/\*)
    | (?P<raw>(?P<ticks>`{3,}+)(?s:.*?)(?:(?P=ticks)|\Z)|`[^`]*+`?|\$(?:[^$\\"]|\\[\s\S]|"[^"\n]*+"?)*+\$?)
"""
_MARKUP = re.compile(
    rf"""
      (?P<word>https?://[^\s<>\[\]()]*(?<![.,;:!?']) | \\u\{{\w++\}}
        | (?<!\w)@\w(?:[\w-]|[:.](?=\w))*+(?:\[[^\[\]]*+\])? | \#(?:super|sub|strike)\[[^\[\]]*+\])
    | {_EITHER_MODE}
    | (?P<parbreak>\n(?:[ \t]*+\n)++) | (?P<newline>\n(?=(?P<indent>[ \t]*+)))
    | (?P<heading>^[ \t]*+=++[ ]) | (?P<item>^(?P<margin>[ \t]*+)(?:[-+/]|\d++\.)[ ])
    | (?P<code>\#(?:context[ ]++)?(?:(?P<name>[^\W\d][\w-]*+)|(?=[({{\["])))
    | (?P<line_break>\\(?!\S)) | (?P<literal>\\.|~|---?)
    | (?P<open>\[) | (?P<close>\])
    | {_LABEL} | -\? | (?<![^\W_])[*_] | [*_](?![^\W_])
    """,
    re.VERBOSE | re.MULTILINE,
)
_CODE = re.compile(
    rf"""{_EITHER_MODE} | "(?:[^"\\]|\\[\s\S])*+"? | (?P<open>[({{]) | (?P<close>[)}}]) | (?P<content>\[)
    | (?P<stop>[\n;]|(?=\])|\Z)""",
    re.VERBOSE,
)
_MORE_OF_CALL = re.compile(r"(?P<fields>(?:\.[^\W\d][\w-]*+)*+)(?P<arguments>(?=[(\[]))?")
_COMMENT_MARK = re.compile(r"/\*|\*/")
_LABEL_AFTER = re.compile(rf"[ \t]*+{_LABEL}")
_ELSE = re.compile(r"[ \t]*+else\b")
_SHORTHANDS = {"~": " ", "--": "–", "---": "—"}
_CONTROL = frozenset("if for while".split())  # Each ends with its body, not with its line.
_STATEMENTS = _CONTROL | frozenset("let set show import include return".split())
# Functions whose content is part of the sentence, as it is with no function at all.
_INLINE = frozenset(
    ["", *"emph strong link text underline overline highlight smallcaps upper lower box quote".split()]
)


@dataclass
class _Code:
    """An expression or statement after "#"."""

    name: str
    start: int
    depth: int = 0  # Of its open parentheses and braces.
    has_begun: bool = False
    is_prose: bool = False  # Its content was read as part of the sentence.


@dataclass
class _Content:
    is_aside: bool
    depth: int = 0  # Of the open square brackets that are just text.
    margin: int | None = None  # A line indented no further than this ends the item or heading.


def read(source: str) -> Reading:
    out = Builder(source)
    stack: list[_Code | _Content] = [_Content(is_aside=False)]
    position = 0
    while position < len(out.source) or isinstance(stack[-1], _Code):
        if isinstance(top := stack[-1], _Code):
            position = _step_in_code(out, stack, top, position)
        else:
            position = _step_in_markup(out, stack, top, position)
    return out.finish()


def _step_in_markup(out: Builder, stack: list[_Code | _Content], content: _Content, position: int) -> int:
    match = _MARKUP.search(out.source, position)
    out.text(position, match.start() if match else len(out.source))
    if not match:
        return len(out.source)
    start, end = match.span()
    match match.lastgroup:
        case "comment":
            end = _read_comment(out, match)
            if match[0].startswith("//"):
                out.space(start, end, fixed=True)
        case "raw" if _stands_alone(out, start, end) and (match["ticks"] or match[0][1:2].isspace()):
            out.display()
        case "raw" | "word":
            out.opaque(start, end)
        case "newline" if content.margin is None or len(match["indent"]) > content.margin:
            out.space(start, end)
        case "newline" | "parbreak":
            out.begin(fragment=content.is_aside)
            content.margin = None
        case "heading" | "item":
            out.begin(fragment=True)
            content.margin = len(match["margin"]) if match["item"] else sys.maxsize
        case "code":
            stack.append(_Code(match["name"] or "", start))
        case "line_break":
            out.line_break(start, end)
        case "literal":
            out.literal(_SHORTHANDS.get(match[0], match[0][-1]), start, end)
        case "close" if content.depth == 0 and len(stack) > 1:
            stack.pop()
            if content.is_aside:
                out.close_aside()
        case "open" | "close":
            content.depth += 1 if match["open"] else -1
            out.literal(match[0], start, end, fixed=True)
    return end


def _step_in_code(out: Builder, stack: list[_Code | _Content], code: _Code, position: int) -> int:
    is_statement = code.name in _STATEMENTS
    if code.depth == 0 and not is_statement and (code.name or code.has_begun):
        more = _MORE_OF_CALL.match(out.source, position)
        position = more.end() if more else position
        if not more or more["arguments"] is None:
            return _end_code(out, stack, code, position + out.source.startswith(";", position))
    follows_body = code.depth == 0 and code.name in _CONTROL and out.source[position - 1] in "]}"
    if follows_body and not _ELSE.match(out.source, position):
        return _end_code(out, stack, code, position)
    code.has_begun = True
    match = _CODE.search(out.source, position)
    assert match  # The end of the source is a stop.
    match match.lastgroup:
        case "comment":
            return _read_comment(out, match)
        case "open" | "close":
            code.depth = max(code.depth + (1 if match["open"] else -1), 0)
        case "content":
            code.is_prose = code.depth == 0 and code.name in _INLINE
            stack.append(_Content(is_aside=not code.is_prose))
            if not code.is_prose:
                out.open_aside()
        case "stop" if code.depth == 0 or not match[0]:
            return _end_code(out, stack, code, match.start() + (match[0] == ";"))
    return match.end()


def _end_code(out: Builder, stack: list[_Code | _Content], code: _Code, end: int) -> int:
    stack.pop()
    if code.is_prose or code.name == "footnote":
        return end
    if _stands_alone(out, code.start, end):
        out.display()
    else:
        out.opaque(code.start, end)
    return end


def _stands_alone(out: Builder, start: int, end: int) -> bool:
    label = _LABEL_AFTER.match(out.source, end)
    return out.stands_alone(start, label.end() if label else end)


def _read_comment(out: Builder, opening: re.Match[str]) -> int:
    """Returns where it ends. Block comments nest."""
    start, end = opening.span()
    depth = int(opening[0] == "/*")
    while depth and (mark := _COMMENT_MARK.search(out.source, end)):
        depth, end = depth + (1 if mark[0] == "/*" else -1), mark.end()
    end = len(out.source) if depth else end
    out.comment(start, end, out.source[start + 2 : end].removesuffix("*/"))
    return end
