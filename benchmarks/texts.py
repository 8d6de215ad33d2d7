"""Text for the speed benchmarks: a corpus's sentences, each used once, written out in any format."""

import lzma
import random
import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from zlib import crc32

from benchmarks.corpus import read_cases
from corrigo import formats
from corrigo.english.sentences import split

PAGE_WORDS = 500
CORPORA_HELP = 'a .jsonl file with lines of {"text"}, or a .txt or .txt.xz file with a paragraph a line'

_SENTENCES_A_PARAGRAPH = 4
_PARAGRAPHS_A_SECTION = 8
_STRESSED = re.compile(r"(?<= )[a-z]{5,}(?= )")
# A heading, a paragraph and a stressed word.
_MARKUP = {
    "text": ("{}", "{}", "{}"),
    "git-commit": ("{}", "{}", "{}"),
    "markdown": ("## {}", "{}", "*{}*"),
    "latex": ("\\section{{{}}}", "{}", "\\emph{{{}}}"),
    "rst": ("{}\n==============", "{}", "*{}*"),
    "html": ("<h2>{}</h2>", "<p>{}</p>", "<em>{}</em>"),
    "typst": ("== {}", "{}", "_{}_"),
    "asciidoc": ("== {}", "{}", "_{}_"),
    "org": ("** {}", "{}", "/{}/"),
}
# The formats of code whose comments do not start with "//".
_COMMENT_SIGNS = {
    **dict.fromkeys("python ruby perl r julia elixir shell powershell toml yaml cmake".split(), "# "),
    **dict.fromkeys("lua haskell sql".split(), "-- "),
}


class Prose:
    """The distinct sentences of some corpora, shuffled so that any stretch is like any other."""

    def __init__(self, corpora: Sequence[Path]) -> None:
        lines = (" ".join(line.split()) for path in corpora for line in _lines(path))
        found = (sentence.text for line in lines for sentence in split(line, False).sentences)
        self._sentences = list(dict.fromkeys(found))
        random.Random(0).shuffle(self._sentences)

    def pieces(self, words: int, start: int = 0) -> Iterator[list[str]]:
        """Lists of paragraphs that share no sentence and average `words` words, from word `start` on."""
        piece: list[str] = []
        position, end = 0, start + words
        for sentence in self._sentences:
            if position >= start:
                piece.append(sentence)
            position += len(sentence.split())
            if piece and position >= end:
                starts = range(0, len(piece), _SENTENCES_A_PARAGRAPH)
                yield [" ".join(piece[first : first + _SENTENCES_A_PARAGRAPH]) for first in starts]
                piece, end = [], end + words
        sys.exit(f"the corpora ran out after {position:,} words of distinct sentences: give more of them")


def words_in(paragraphs: Sequence[str]) -> int:
    return sum(len(paragraph.split()) for paragraph in paragraphs)


def written(paragraphs: Sequence[str], format: str) -> str:
    """Markup gets headings and a stressed word in each paragraph. Code has the paragraphs as comments."""
    escapes = {ord(character): escape for character, escape in formats.escapes(format).items()}
    escaped = [paragraph.translate(escapes) for paragraph in paragraphs]
    parts = _marked_up(escaped, *_MARKUP[format]) if format in _MARKUP else _commented(escaped, format)
    return "\n\n".join(parts) + "\n"


def _marked_up(paragraphs: Sequence[str], heading: str, body: str, stress: str) -> Iterator[str]:
    for number, paragraph in enumerate(paragraphs, 1):
        if number % _PARAGRAPHS_A_SECTION == 0:
            # A count would give two documents the same heading.
            yield heading.format(f"Part {crc32(paragraph.encode()) % 10**8}")
        yield body.format(_STRESSED.sub(lambda word: stress.format(word[0]), paragraph, count=1))


def _commented(paragraphs: Sequence[str], format: str) -> Iterator[str]:
    if format == "php":
        yield "<?php"
    for number, paragraph in enumerate(paragraphs):
        lines = textwrap.fill(paragraph, 90, break_long_words=False, break_on_hyphens=False)
        sign = _COMMENT_SIGNS.get(format, "// ")
        comment = f"/* {lines} */" if format == "css" else textwrap.indent(lines, sign)
        yield f"{comment}\nvalue: {number}" if format == "yaml" else f"{comment}\nvalue = {number};"


def _lines(path: Path) -> list[str]:
    if path.suffix == ".jsonl":
        return [case["text"] for case in read_cases(path)]
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode().splitlines()
