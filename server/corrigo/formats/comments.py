"""Finds the prose in one comment or docstring, among its tags, examples, pragmas and commented-out code."""

import re
from collections.abc import Iterator, Sequence

from corrigo.formats.builder import Builder, ends_sentence, inline_markup
from corrigo.formats.codelike import BLOCK_TAG, INLINE_TAG, is_code, is_example
from corrigo.formats.layout import CASUAL, EMPHASIS, Line, paragraphs, units
from corrigo.suppression import DIRECTIVE

_MARKUP = inline_markup(
    rf"""
      {CASUAL}
    | (?P<opaque>
          <(?P<tag>code|c|tt|var|kbd)>[^<]*+</(?P=tag)> | \{{[^{{}}]*+(?:\{{[^{{}}]*+\}}[^{{}}]*+){{0,5}}\}}
        | (?<![\w.])[\w.]++(?:\((?!s\))[^()]*+\)|\[[^\[\]]*+\]|=[^\s,;)]++)++
        | \[[^\[\]\s]++\](?:\[[^\[\]]*+\])?
        | (?<!\w)(?P<quote>['"])[^\s'"]{{1,40}}+(?P=quote)
        | (?<![\w*])(?:\*[\w.]++\*(?![\w*])|\*\*?\w++(?![^*]*+(?<=\S)\*))
        | (?<!\S)[@\\](?:[pac]|ref)[ ][\w:.]++(?<!\.) | \\\w++ | %(?:\(\w++\))?[a-z]\b | &\#?\w++;
        | \$[^$\n]++\$ | \|[\w.]++\|
      )
    | {INLINE_TAG} | (?P<line_break>{BLOCK_TAG})
    | (?P<opaque><[\w/][^<>]*+>)
    | {EMPHASIS}
    """,
    openings=r"_|(?<![\w.])[\w.]++[(\[=]",
)
_LICENCE = re.compile(
    r"(?i)copyright (?:\(c\)|©|\d{4})|^copyright\b|SPDX-|licen[sc]ed under|all rights reserved"
    r"|is free software|permission is hereby granted|source code is governed by|without (?:any )?warrant"
    r"|redistribution and use|under the terms of"
)
_PRAGMA = re.compile(
    r"""(?:^|\s\#\ ?)(?:
        (?i:noqa|nosec|nolint|nosonar)|pragma\b|-\*-|@ts-|\+build
      | \#?(?:end)?region(?:\ \w++)?$
      | (?:eslint|tslint)\b|prettier-|sourceMappingURL
      | (?:type|pylint|pyright|mypy|ruff|fmt|isort|flake8|go|vim?|coding|cspell|codespell|rubocop
        |swiftlint|lint|frozen_string_literal
        |yaml-language-server|ty|pyre|doctest|spell-?checker|corrigo)\ ?[:=]
      | (?:istanbul|c8|biome|deno-lint|clang-format|shellcheck|noinspection|yamllint|pyre)[ -]
    )""",
    re.VERBOSE,
)
_TYPE = r"(?:\{(?:[^{}]|\{[^{}]*+\})*+\}\s*+)?"
# A label that starts a description, in Javadoc, JSDoc, Doxygen, Sphinx or Google's style.
_LABEL = re.compile(
    rf"""
      [@\\](?:t?param|arg|argument|prop|property|throws|exception|raise|retval|template|field)(?:\[[^\]]*+\])?
        \s++{_TYPE}(?:\[[^\]]*+\]\s*+|[\w|\\?<>\[\]]++\s++(?=\$))?[^\s]*+(?:\s++[-:](?!\S))?
    | [@\\](?:returns?|yields?|brief|details|note|warning|remarks?|deprecated|description|summary
        |todo|pre|post)\b:?\s*+{_TYPE}(?:-\s)?
    | :(?:param|parameter|arg|key|keyword|raises?|except|returns?|yields?|[ic]?var)\b[^:]*+:
    | \.\.\ (?:note|warning|tip|important|caution|seealso)::|\.\.\ (?:version\w++|deprecated)::\ *+\S*+
    | (?:TODO|FIXME|XXX|HACK|NOTE|BUG|SAFETY|MARK)\b(?:\([^()]*+\))?:?
    | (?:[-*]\ )?[*`]{{0,2}}[\w.\[\]]++`?(?:\ ?\((?:[^()]|\([^()]*+\))*+\))?(?::(?!\S)|\ --?\ )
    """,
    re.VERBOSE,
)
# Lines that hold only names and types, with whatever is indented under the first two kinds.
_DATA = re.compile(
    r":(?:\w*type|meta|author|copyright|license)\b[^:]*+:|\.\. |[@\\][a-z]\w++(?!\S)|@\w++[{(]"
)
_SIGNATURE = re.compile(r"[*\w]++(?:, [*\w]++)*+ :(?: |$)")
_FENCES = {
    "```": "```",
    "~~~": "~~~",
    "<pre": "</pre>",
    "@code": "@endcode",
    "\\code": "\\endcode",
    "<code>": "</code>",
}
_EXAMPLE_TAGS = ("@example", "@usage")
_CODE_INDENT = 2
_SHORTEST_WRAP = 0.5  # Notes often lack capitals and full stops, so only the layout shows where one ends.


def read_comment(out: Builder, lines: Sequence[Line], is_string: bool) -> None:
    """A directive inside a string has no effect."""
    has_licence = any(_LICENCE.search(line.text) for line in lines)
    kept = list(_outside_examples(lines))
    for line in kept if not is_string else ():
        out.comment(line.start, line.end, line.text)
    if has_licence and not is_string:
        return
    margin = min((line.indent for line in lines if line.text), default=0)
    for paragraph in paragraphs([_without_pragma(line) for line in kept]):
        is_commented_out = 2 * sum(is_code(line.text) for line in paragraph) > len(paragraph)
        is_set_off = paragraph[0].indent >= margin + _CODE_INDENT and not _LABEL.match(paragraph[0].text)
        if is_commented_out or (is_set_off and is_example(paragraph)):
            continue
        if not (has_licence and any(_LICENCE.search(line.text) for line in paragraph)):
            for passage in _passages(paragraph):
                for unit in units(passage, shortest_wrap=_SHORTEST_WRAP):
                    out.begin(fragment=True)
                    out.inline(_MARKUP, unit.lines[0].start, unit.lines[-1].end)


def _outside_examples(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines, with those blanked that are marked as code or data."""
    closer, margin, mode = None, None, ""
    for line in lines:
        text = line.text
        if (mode == "doctest" and not text) or (mode == "example" and text.startswith("@")):
            mode = ""
        if margin is not None and text and line.indent <= margin:
            margin = None
        is_hidden = bool(closer or mode) or margin is not None
        if closer:
            closer = None if closer in text else closer
        elif is_hidden:
            pass
        elif opener := next((mark for mark in _FENCES if text.startswith(mark)), None):
            closer = None if _FENCES[opener] in text[len(opener) :] else _FENCES[opener]
            is_hidden = bool(closer) or opener != "<code>"
        elif text.startswith((">>>", "iex>", "julia>", *_EXAMPLE_TAGS)):
            mode, is_hidden = "example" if text[0] == "@" else "doctest", True
        elif _DATA.match(text) and not _LABEL.match(text):
            margin, is_hidden = line.indent, True
        elif text.endswith("::") and not text.startswith(".."):
            margin, line = line.indent, line._replace(text=text[:-2].rstrip())
        yield line._replace(text="") if is_hidden else line


def _without_pragma(line: Line) -> Line:
    pragma = _PRAGMA.search(line.text) or ("corrigo:" in line.text and DIRECTIVE.search(line.text))
    return line._replace(text=line.text[: pragma.start()].rstrip(" #/;")) if pragma else line


def _passages(paragraph: Sequence[Line]) -> Iterator[list[Line]]:
    """Cut a paragraph at each label and each line of code, and drop those."""
    passage: list[Line] = []
    for line in paragraph:
        label = _LABEL.match(line.text)
        # A wrapped sentence may happen to have a colon after the first word of a line.
        if label and passage and line.text[0].isalpha() and not ends_sentence(passage[-1].text):
            label = None if passage[0] is paragraph[0] and line.indent == passage[-1].indent else label
        rest = line.after(label.end()) if label else line
        is_dropped = not rest.text or _SIGNATURE.match(line.text) or is_code(rest.text)
        if label or is_dropped:
            yield from filter(None, [passage])
            passage = []
        if not is_dropped:
            passage.append(rest)
    yield from filter(None, [passage])
