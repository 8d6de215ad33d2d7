"""Times each reader on a book and on a tenth of it, and the rereading of a Markdown book after an edit."""

import argparse
import gc
import time
from collections.abc import Callable
from functools import partial

from corrigo import Checker, formats

_PROSE = (
    "Paragraph {number} tells how the {emphasis} ferry left the harbour before dawn, while most\n"
    "of the passengers were still asleep. Nobody had read {code}, so the crew took the long way\n"
    "round the island, and the mail reached the mainland two hours later than it should have.\n"
)
# For each format: emphasis, inline code, and what starts each line.
_MARKUP = {
    "text": ("old", "notes.txt", ""),
    "git-commit": ("old", "`notes`", ""),
    "markdown": ("*old*", "`notes`", ""),
    "latex": (r"\emph{old}", r"\texttt{notes}", ""),
    "rst": ("*old*", "``notes``", ""),
    "html": ("<em>old</em>", "<code>notes</code><p>", ""),
    "typst": ("_old_", "`notes`", ""),
    "asciidoc": ("_old_", "`notes`", ""),
    "org": ("/old/", "=notes=", ""),
    "python": ("old", "`notes`", "# "),
    "rust": ("old", "`notes`", "/// "),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=100_000, help="the length of the book")
    words = parser.parse_args().words
    print(f"{'format':12}{'a tenth':>10}{'whole':>10}{'ratio':>8}   (CPU time)")
    for format in _MARKUP:
        formats.read("Load the reader.", format)
        # Different numbers keep the second run out of the first one's cache.
        tenth = _seconds(partial(formats.read, _book(format, words // 10, first=words), format))
        whole = _seconds(partial(formats.read, _book(format, words), format))
        print(f"{format:12}{tenth * 1000:7.0f} ms{whole * 1000:7.0f} ms{whole / tenth:8.1f}")
    book, begin = _book("markdown", words), partial(Checker().begin, format="markdown", use_model=False)
    begin(book)
    edited = _seconds(partial(begin, book.replace("ferry", "boat", 1)))
    print(f"Markdown, read again after an edit: {edited * 1000:.0f} ms")


def _book(format: str, words: int, first: int = 0) -> str:
    emphasis, code, prefix = _MARKUP[format]
    template = "".join(prefix + line for line in _PROSE.splitlines(keepends=True))
    numbers = range(first, first + max(words // len(_PROSE.split()), 1))
    return "\n".join(template.format(number=number, emphasis=emphasis, code=code) for number in numbers)


def _seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    main()
