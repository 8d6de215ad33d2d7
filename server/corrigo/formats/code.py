"""Finds the comments and docstrings of a program with the lexers of Pygments, and takes off their markers."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, Operator, Punctuation, String

from corrigo.formats.builder import Builder, Reading, Span, overwritten
from corrigo.formats.comments import read_comment
from corrigo.formats.layout import Line, lines_of
from corrigo.formats.lexing import Lexeme, lex

_NOT_PROSE = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_BLOCK = re.compile(
    r"""(?:(?P<quotes>(?:~[sS])?(?:\"\"\"|'''))|/\*++[!<]?|--\[=*+\[|\{-(?!\#)\ ?\|?|<\#|\#=(?!=))
        (?P<body>.*?)(?:\"\"\"|'''|(?<!\*)\*++/|\]=*+\]|-\}|\#>|=\#)\s*+""",
    re.VERBOSE | re.DOTALL,
)
_LINE_MARKER = re.compile(r"//++[!<]?|#++[':]?|--++(?: [|^])?")
_DECORATION = re.compile(r"\*++(?!\S)")
_LONG_LINE = re.compile(r"^.{2000,}", re.MULTILINE)
_PLAIN_WORD = re.compile(r" [A-Za-z][a-z]*+[,.]?(?= )")
_LONGEST_INDENT = 200
_IDENTIFIER = re.compile(r"[^\W\d_]{2,}")


@dataclass
class _Comment:
    """Lines that read together: a block comment, a docstring, or line comments one below the other."""

    lines: list[Line]
    markers: list[Span]
    is_string: bool = False
    alignment: tuple[str, int] | None = None  # The marker and column that another line must have to join.


def read(source: str, language: str) -> Reading:
    out = Builder(source)
    lexable, in_source = _without_generated(out.source)
    names: set[str] = set()
    lexemes = _noting_names(lex(_lexer(language), lexable), names)
    spans = [(in_source(start), in_source(end)) for start, end in _spans(lexemes, language)]
    comments = list(_comments(out.source, spans))
    out.source = overwritten(out.source, [marker for comment in comments for marker in comment.markers])
    for comment in comments:
        read_comment(out, comment.lines, comment.is_string)
    return out.finish()._replace(identifiers=frozenset(_IDENTIFIER.findall(" ".join(names))))


def _without_generated(source: str) -> tuple[str, Callable[[int], int]]:
    """Empties the lines of minified code or data, which are slow to lex, and tells the way back."""
    cuts: list[int] = []
    dropped = [0]  # Before the first cut, and then after each.

    def emptied(line: re.Match[str]) -> str:
        if _is_wordy(line[0]):
            return line[0]
        cuts.append(line.start() - dropped[-1])
        dropped.append(dropped[-1] + len(line[0]))
        return ""

    return _LONG_LINE.sub(emptied, source), lambda offset: offset + dropped[bisect_left(cuts, offset)]


def _is_wordy(line: str) -> bool:
    return 2 * sum(map(len, _PLAIN_WORD.findall(line))) > len(line)


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


def _noting_names(lexemes: Iterable[Lexeme], names: set[str]) -> Iterator[Lexeme]:
    for lexeme in lexemes:
        if lexeme.is_a(Name):
            names.add(lexeme.text)
        yield lexeme


def _spans(lexemes: Iterable[Lexeme], language: str) -> list[Span]:
    """Lexers give a comment in several parts, and take any string that opens a line for a docstring."""
    spans: list[Span] = []
    depth, previous, was_prose = 0, Lexeme(Comment, "", 0), False
    for lexeme in lexemes:
        kind, text, start = lexeme
        if kind is String.Affix or (text.isspace() and not (lexeme.is_a(Comment) or lexeme.is_a(String))):
            continue
        # Elixir's lexer takes the line breaks out of a string.
        is_adjacent = previous.end == start or (language == "elixir" and lexeme.is_a(String))
        if lexeme.is_a(String) and previous.is_a(String) and is_adjacent:
            is_prose = was_prose
        elif lexeme.is_a(String):
            is_prose = _is_documentation(lexeme, previous, depth, language)
        else:
            is_prose = lexeme.is_a(Comment) and kind not in _NOT_PROSE
        if is_prose:
            has_ended = previous.kind is Comment.Single and previous.text.endswith("\n")
            continues = was_prose and is_adjacent and not has_ended
            spans.append((spans.pop()[0] if continues else start, lexeme.end))
        if lexeme.is_a(Punctuation):
            depth = max(depth + (text in "([{") - (text in ")]}"), 0)
        previous, was_prose = lexeme, is_prose
    return spans


def _is_documentation(string: Lexeme, previous: Lexeme, depth: int, language: str) -> bool:
    is_statement = depth == 0 and not previous.is_a(Operator) and previous.text not in ("\\\n", "return")
    match language:
        case "elixir":
            return previous.text in ("@doc", "@moduledoc", "@typedoc")
        case "julia":
            return is_statement
    return string.kind is String.Doc and (is_statement or language != "python")


def _comments(source: str, spans: Iterable[Span]) -> Iterator[_Comment]:
    group = None
    for start, end in spans:
        if block := _BLOCK.fullmatch(source, start, end):
            yield from filter(None, [group, _block_comment(source, block)])
            group = None
            continue
        for line in _lines(source, start, end):
            if not (marker := _LINE_MARKER.match(line.text)):
                continue
            alignment = marker[0], line.indent
            between = source[group.lines[-1].end : line.start] if group else ""
            if not (
                group and group.alignment == alignment and between.isspace() and between.count("\n") == 1
            ):
                yield from filter(None, [group])
                group = _Comment([], [], alignment=alignment)
            group.lines.append(line.after(marker.end()))
            group.markers.append((line.start, line.start + marker.end()))
    yield from filter(None, [group])


def _block_comment(source: str, block: re.Match[str]) -> _Comment:
    comment = _Comment([], [], is_string=bool(block["quotes"]))
    first, *others = _lines(source, *block.span("body"))
    for line in others:
        decoration = None if comment.is_string else _DECORATION.match(line.text)
        comment.lines.append(line.after(decoration.end()) if decoration else line)
        comment.markers += [(line.start, line.start + decoration.end())] if decoration else []
    # The opening marker pushes the first line to the right.
    margin = min(line.indent for line in (first, *comment.lines) if line.text or line is first)
    comment.lines.insert(0, first._replace(indent=margin))
    return comment


def _lines(source: str, start: int, end: int) -> list[Line]:
    """The first line starts wherever the comment does."""
    earliest = max(start - _LONGEST_INDENT, 0)
    line_start = max(source.rfind("\n", earliest, start) + 1, earliest)
    indent = len(source[line_start:start].expandtabs(8))
    first = source[start:end].partition("\n")[0]
    return [Line(first.rstrip(), start, indent).after(0), *lines_of(source, start + len(first) + 1, end)]
