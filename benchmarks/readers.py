"""How each reader's CPU time grows with its input, on a book and on awkward shapes of text."""

import argparse
import gc
import time
from collections.abc import Callable
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from corrigo import Checker, formats

_PROSE = (
    "Paragraph {number} tells how the {emphasis} ferry left the harbour before dawn, while most\n"
    "of the passengers were still asleep. Nobody had read {code}, so the crew took the long way\n"
    "round the island, and the mail reached the mainland two hours later than it should have.\n"
)


class _Markup(NamedTuple):
    emphasis: str
    code: str
    unclosed: str
    prefix: str = ""  # Of each line.
    between: str = "\n"  # Paragraphs.


_MARKUP = {
    "text": _Markup("old", "notes.txt", "*a [b"),
    "git-commit": _Markup("old", "`notes`", "*a [b"),
    "markdown": _Markup("*old*", "`notes`", "*a [b {c"),
    "latex": _Markup(r"\emph{old}", r"\texttt{notes}", r"\emph{a [b"),
    "rst": _Markup("*old*", "``notes``", "*a `b |c"),
    "html": _Markup("<em>old</em>", "<code>notes</code>", "<b>a {{b", between="<p>"),
    "typst": _Markup("_old_", "`notes`", "*a #emph[b"),
    "asciidoc": _Markup("_old_", "`notes`", "*a link:b[c"),
    "org": _Markup("/old/", "=notes=", "*a [[b =c"),
    "python": _Markup("old", "`notes`", "*a {b", "# "),
    "rust": _Markup("old", "`notes`", "*a {b", "/// "),
}
_SHAPES = ("book", "paragraph", "line", "tiny blocks", "unclosed", "findings")
_NUMBERS = count(1_000_000)  # No text comes twice, so none comes from a cache.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=100_000, help="the book's length; others have a fifth")
    parser.add_argument("--formats", nargs="+", choices=_MARKUP, default=list(_MARKUP))
    options, checker = parser.parse_args(), Checker()
    print("CPU time, and how many times that of a tenth of the input")
    print(f"{'':12}" + "".join(f"{shape:>16}" for shape in _SHAPES))
    for format in options.formats:
        cells = [_cell(checker, format, shape, options.words) for shape in _SHAPES]
        print(f"{format:12}{''.join(cells)}", flush=True)
    book = _text("markdown", "book", options.words)
    begin = partial(checker.begin, format="markdown", use_model=False)
    begin(book)
    edited = _seconds(partial(begin, book.replace("ferry", "boat", 1)))
    print(f"Markdown, read again after an edit: {edited * 1000:.0f} ms")


def _cell(checker: Checker, format: str, shape: str, words: int) -> str:
    def seconds(words: int) -> float:
        text = _text(format, shape, words)
        if shape != "findings":
            return _seconds(partial(formats.read, text, format))
        # What is timed is judging the findings and placing them in the source.
        check = checker.begin(text, format=format, use_model=False)
        check.step(check.total)
        return _seconds(check.findings)

    words //= 1 if shape == "book" else 5
    seconds(100)  # Loads the reader.
    tenths = seconds(words // 10)
    whole = seconds(words)
    tenths += seconds(words // 10)
    return f"{whole * 1000:7.0f} ms{2 * whole / tenths:5.1f}x"


def _text(format: str, shape: str, words: int) -> str:
    markup = _MARKUP[format]
    prose = {
        "line": _PROSE.replace("\n", " "),
        "tiny blocks": "Stop {number} is near.\n",
        "unclosed": _PROSE.replace("{emphasis}", "{unclosed}"),
        "findings": "We took the the\n{emphasis} ferry tommorow. It is a old ferry ,\nand we we like it.\n",
    }.get(shape, _PROSE)
    numbers = islice(_NUMBERS, max(words // len(prose.split()), 1))
    between = "" if shape in ("paragraph", "line", "unclosed") else markup.between
    text = between.join(prose.format(number=number, **markup._asdict()) for number in numbers)
    return "".join(markup.prefix + line for line in text.splitlines(keepends=True))


def _seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    main()
