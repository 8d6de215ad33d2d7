"""LaTeX, over the lexer of Pygments. `latex_commands` says what each command means."""

import re
from collections.abc import Sequence

import regex
from pygments.lexer import default, inherit
from pygments.lexers.markup import TexLexer
from pygments.token import Comment, Keyword, Name, Punctuation, String, Text

from corrigo.formats import latex_commands as commands
from corrigo.formats.builder import Builder, Reading
from corrigo.formats.latex_commands import Argument
from corrigo.formats.lexing import Lexeme, lex

_UNTIL_BLANK_LINE = r"\n(?![ \t]*\n)"
_LIGATURES = {"``": '"', "''": '"', "`": "'", "---": "—", "--": "–", "~": " "}
_IN_TEXT = regex.compile(r"\n[ \t]*+\n\s*+|``?|''|---?|~")
_SENTENCE_IN_BRACES = re.compile(r"\{(?:[A-Za-z,']++\s){4}")
_SPACE = re.compile(rf"[ \t]*+(?:{_UNTIL_BLANK_LINE}[ \t]*+)?")
_ACCENTED = r"""\\(?:[`'^~=."]|[urHvck](?=[{ ]) ?)(?:\{\\?[a-zA-Z]\}|\\i\b ?|[a-zA-Z])"""


class _Lexer(TexLexer):
    """Takes code and math whole, so that a stray "$" or "%" in them cannot swallow the prose after them."""

    tokens = {  # noqa: RUF012
        "root": [
            (
                rf"(?s)\\begin\{{((?:{'|'.join(commands.DISPLAYED)})\*?)\}}.*?(?:\\end\{{\1\}}|\Z)",
                String.Heredoc,
            ),
            (
                r"(?s)\\iffalse\b.*?(?:\\fi\b|\Z)|\\\[.*?(?:\\\]|\n\n|\Z)|\$\$.*?(?:\$\$|\n\n|\Z)",
                String.Heredoc,
            ),
            (rf"\$(?:[^\\$\n]|\\.|{_UNTIL_BLANK_LINE})*+\$?|(?s:\\\(.*?(?:\\\)|\n\n|\Z))", String),
            (r"\\(?:verb\*?|lstinline)([^\w\s{\[]).*?(?:\1|$)|\\(?:url|path|lstinline)\{[^{}\n]*+\}", String),
            (r"\\href\{[^{}\n]*+\}", Keyword.Pseudo),
            (r"\\(?:begin|end) ?\{[^{}\n]*+\}", Name.Tag),
            (_ACCENTED, String.Escape),
            (rf"%.*+(?:{_UNTIL_BLANK_LINE}[ \t]*+)?", Comment),
            (r"\\(?:[a-zA-Z]++\*?|\\\*?| )", Keyword),
            (r"[\[\]]", Punctuation),
            (r"[^\\$%&_^{}\[\]]+", Text),
            inherit,
        ],
        "command": [default("#pop")],
    }


def read(source: str) -> Reading:
    out = Builder(source)
    _Walker(out, list(lex(_Lexer(), out.source))).walk()
    return out.finish()


def _closers(lexemes: Sequence[Lexeme]) -> dict[int, int]:
    """For each brace or bracket that is closed, the index of its partner."""
    closers, braces = {}, []
    brackets: list[int | None] = [None]  # The open one at each depth of braces.
    for index, (_, text, _) in enumerate(lexemes):
        if text == "{":
            braces.append(index)
            brackets.append(None)
        elif text == "}" and braces:
            closers[braces.pop()] = index
            brackets.pop()
        elif text == "[":
            brackets[-1] = index
        elif text == "]" and (opener := brackets[-1]) is not None:
            closers[opener], brackets[-1] = index, None
    return closers


class _Walker:
    def __init__(self, out: Builder, lexemes: list[Lexeme]) -> None:
        self._out, self._lexemes, self._closers = out, lexemes, _closers(lexemes)
        self._index = 0  # Of the next lexeme.
        self._aside_ends: set[int] = set()
        self._environments = [("", False)]  # Each open one, and whether it holds fragments.
        self._skipped_to = 0  # Where the space ends that a command swallowed.

    def walk(self) -> None:
        out = self._out
        body = next((lexeme.start for lexeme in self._lexemes if lexeme.text == r"\begin{document}"), 0)
        while self._index < len(self._lexemes):
            kind, text, start = lexeme = self._lexemes[self._index]
            self._index += 1
            if self._index - 1 in self._aside_ends:
                self._aside_ends.remove(self._index - 1)
                out.close_aside()
            elif kind is Comment:
                out.comment(start, start + len(text.rstrip()), text.lstrip("%"))
            elif text == r"\end{document}":
                break
            elif start >= body or self._aside_ends or text == r"\title":
                self._read(lexeme)

    def _read(self, lexeme: Lexeme) -> None:
        out, (kind, text, start), end = self._out, lexeme, lexeme.end
        if kind in (Text, Punctuation):
            self._text(min(max(start, self._skipped_to), end), end)
        elif kind is Keyword:
            self._command(text[1:].removesuffix("*"), start, end)
        elif kind is Name.Tag:
            self._environment(text)
        elif kind is String.Heredoc:
            out.display()
        elif kind is String.Escape:
            out.literal(text.rstrip("} ")[-1] + commands.ACCENTS[text[1]], start, end)
        elif text == "&":
            out.begin(fragment=True)
        elif kind is String or text in ("_", "^"):
            out.opaque(start, end)
        elif text == "{" and self._out.source.startswith((r"\tt", r"\ttfamily"), end):
            self._index = self._closers.get(self._index - 1, self._index - 1) + 1
            out.opaque(start, self._lexemes[self._index - 1].end)

    def _text(self, start: int, end: int) -> None:
        out = self._out
        for match in _IN_TEXT.finditer(out.source, start, end):
            out.text(start, match.start())
            if match[0] in _LIGATURES:
                out.literal(_LIGATURES[match[0]], *match.span())
            else:
                out.end_paragraph()
            start = match.end()
        out.text(start, end)

    def _command(self, name: str, start: int, end: int) -> None:
        out = self._out
        if name in ("\\", "newline"):
            self._skip_options()
            if self._environments[-1][0] in commands.TABLES:
                out.begin(fragment=True)
            else:
                out.line_break(start, self._lexemes[self._index - 1].end)
        elif name in commands.SPACES:
            out.space(start, end, fixed=True)
        elif name in commands.CHARACTERS:
            end = self._swallow_space(end) if commands.CHARACTERS[name].isalpha() else end
            out.literal(commands.CHARACTERS[name], start, end, fixed=name.isalpha())
        elif name in commands.SILENT:
            self._arguments(commands.SILENT[name], name, end)
        elif name in commands.BREAKING:
            out.begin(self._environments[-1][1])
            self._arguments(commands.BREAKING[name], name, end)
        else:
            self._skip_arguments()
            out.opaque(start, self._lexemes[self._index - 1].end)
            if self._index in self._closers:
                self._open_aside()

    def _arguments(self, arguments: Sequence[Argument], name: str, end: int) -> None:
        self._skip_options()
        if not arguments and name.isalpha() and name not in ("footnotemark", "xspace"):
            self._swallow_space(end)
        for argument in arguments:
            self._skip_options()
            # A definition names its command, perhaps without braces, and may have parameters such as "#1".
            while name == "def" and self._next_is("\\", "#"):
                self._index += 1
            if argument is Argument.HIDDEN and self._next_is("\\") and name.endswith(("command", "length")):
                self._index += 1
            elif not self._next_is("{") or self._index not in self._closers:
                return
            elif argument is Argument.HIDDEN:
                self._index = self._closers[self._index] + 1
            elif argument is Argument.ASIDE:
                self._open_aside()

    def _environment(self, tag: str) -> None:
        name = tag[tag.index("{") + 1 : -1].removesuffix("*")
        if tag.startswith(r"\begin"):
            self._environments.append((name, name in commands.OF_FRAGMENTS or self._environments[-1][1]))
            self._skip_arguments()
        elif len(self._environments) > 1:
            self._environments.pop()
        self._out.begin(self._environments[-1][1])
        self._out.display()

    def _open_aside(self) -> None:
        self._aside_ends.add(self._closers[self._index])
        self._out.open_aside()

    def _skip_options(self) -> None:
        while self._next_is("[") and self._index in self._closers:
            self._index = self._closers[self._index] + 1

    def _skip_arguments(self) -> None:
        """Skip the arguments of an unknown command, up to one that is plainly prose."""
        source = self._out.source
        while self._index in self._closers and not _SENTENCE_IN_BRACES.match(
            source, self._lexemes[self._index].start
        ):
            self._index = self._closers[self._index] + 1

    def _swallow_space(self, position: int) -> int:
        """TeX drops the space that ends a command's name."""
        space = _SPACE.match(self._out.source, position)
        self._skipped_to = space.end() if space else position
        return self._skipped_to

    def _next_is(self, *prefixes: str) -> bool:
        return self._index < len(self._lexemes) and self._lexemes[self._index].text.startswith(prefixes)
