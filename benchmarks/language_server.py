"""Times the language server as an editor sees it, beside LTeX+, with the models downloaded and compiled.

    python -m benchmarks.language_server CORPUS... [--ltex PREFIX]
    python -m benchmarks.language_server CORPUS... --soak 10000

An edit puts a misspelling into a Markdown file, and its wait ends when the client has read diagnostics that
underline it. Every file gets the same edits, with the same pauses, once its first check is over.
"""

import argparse
import random
import re
import statistics
import sys
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from queue import Empty
from string import ascii_lowercase

from benchmarks.lsp_harness import Session, launched_session
from benchmarks.meter import cpu_seconds, megabytes
from benchmarks.texts import CORPORA_HELP, Prose, written

_MISSPELLINGS = "definately tommorow recieve seperate neccessary occured beleive untill".split()
_BETWEEN_WORDS = re.compile(r"(?<=[a-z]{3} )(?=[a-z]{3})")
_BETWEEN_KEYS, _GIVE_UP = 0.12, 10.0  # Seconds.
_BETWEEN_EDITS = (0.15, 1.0)  # So that some edits meet the work that the one before left.
_IDLE = 0.015  # CPU seconds a second.
_TYPED_WORDS = 40
_EDITS_A_PAUSE = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS", help=CORPORA_HELP)
    parser.add_argument("--ltex", type=Path, help="where conda-forge's ltex-ls is installed")
    parser.add_argument("--words", type=int, default=10_000, help="the long file has ten times as many")
    parser.add_argument("--edits", type=int, default=15)
    parser.add_argument("--soak", type=int, metavar="N", help="instead, watch the memory over N edits")
    options = parser.parse_args()
    prose = Prose(options.corpora)
    short = written(next(prose.pieces(options.words)), "markdown")
    editable = [number for number, line in enumerate(short.split("\n")) if _BETWEEN_WORDS.search(line)]
    if options.soak:
        with launched_session() as session:
            _soak(session, short, editable, options.soak)
        return
    long = written(next(prose.pieces(10 * options.words)), "markdown")
    edited = random.Random(0).sample(editable[:-1], options.edits)

    print("| Server | Words | Diagnostics | First underline, s | Edit, median ms | Worst | Resident MB |")
    print("|---|---|---|---|---|---|---|")
    if ltex := options.ltex:
        started, command = time.perf_counter(), [f"{ltex}/libexec/ltex-ls/bin/ltex-ls-plus"]
        with launched_session(command, JAVACMD=f"{ltex}/bin/java") as session:
            _row("LTeX+", session, started, short, edited)
    for text in (long, short):
        started = time.perf_counter()
        with launched_session() as session:
            _row("Corrigo", session, started, text, edited)
            if text is short:
                _time_completion(session, " ".join(next(prose.pieces(_TYPED_WORDS, options.words))))


def _row(name: str, session: Session, started: float, text: str, edited: list[int]) -> None:
    session.open(text, "markdown")
    session.diagnostics(len)
    first = time.perf_counter() - started
    _settle()
    waits = [_edit(session, line, word) for line, word in zip(edited, cycle(_MISSPELLINGS))]
    print(
        f"| {name} | {len(text.split()):,} | {len(session.latest):,} | {first:.2f} "
        f"| {statistics.median(waits):.0f} | {max(waits):.0f} | {megabytes():.0f} |",
        flush=True,
    )


def _settle() -> None:
    """Wait until the server has no work left."""
    before = -1.0
    while (used := cpu_seconds()) - before > _IDLE:
        before = used
        time.sleep(1)


def _edit(session: Session, line: int, word: str) -> float:
    """The wait in milliseconds. A missed word counts as the longest wait."""
    gaps = [gap.start() for gap in _BETWEEN_WORDS.finditer(session.lines[line])]
    column = gaps[len(gaps) // 2]
    where = session.position(line, column)
    started = time.perf_counter()
    session.edit(line, column, column, f"{word} ")
    with suppress(Empty):
        session.diagnostics(lambda found: any(d["range"]["start"] == where for d in found), _GIVE_UP)
    wait = time.perf_counter() - started
    time.sleep(random.Random(line).uniform(*_BETWEEN_EDITS))
    return 1000 * wait


def _time_completion(session: Session, text: str) -> None:
    """Type a last paragraph, and ask for words after each of a word's first three letters."""
    session.open("\n".join([*session.lines, ""]), "markdown")
    line, waits = len(session.lines) - 1, []

    def type_on(text: str) -> None:
        session.edit(line, len(session.lines[line]), len(session.lines[line]), text)

    type_on("Th")
    deadline = time.perf_counter() + 300
    while not session.complete(line)["items"]:
        if time.perf_counter() > deadline:
            sys.exit("the completion model did not load")
        time.sleep(0.5)
    type_on("en: ")
    _settle()
    for word in text.split()[:_TYPED_WORDS]:
        letters = word[:3] if word.isalpha() else ""
        for letter in letters:
            started = time.perf_counter()
            type_on(letter)
            session.complete(line)
            waits.append(1000 * (time.perf_counter() - started))
            time.sleep(_BETWEEN_KEYS)
        type_on(f"{word[len(letters) :]} ")
        time.sleep(_BETWEEN_KEYS)
    print(f"\nCompletion: median {statistics.median(waits):.0f} ms over {len(waits)} keystrokes, ", end="")
    print(f"worst {max(waits):.0f} ms; {megabytes():.0f} MB resident with its model")


def _soak(session: Session, text: str, editable: list[int], edits: int) -> None:
    """Each edit moves a paragraph's one new slip elsewhere, so the text is ever new but no worse."""
    session.open(text, "markdown")
    session.finish()
    print("| Edits | Diagnostics | Resident MB | CPU, s |\n|---|---|---|---|")
    chance, originals = random.Random(1), text.split("\n")
    for number in range(edits + 1):
        if number % _EDITS_A_PAUSE == 0:
            session.finish()
        if number % max(edits // 10, 1) == 0:
            cells = f"{number:,} | {len(session.latest):,} | {megabytes():.0f} | {cpu_seconds():.0f}"
            print(f"| {cells} |", flush=True)
        original = originals[line := chance.choice(editable)]
        column = chance.randrange(len(original))
        slipped = original[:column] + chance.choice(ascii_lowercase) + original[column:]
        session.edit(line, 0, len(session.lines[line]), slipped)
        session.diagnostics(lambda _: True)


if __name__ == "__main__":
    main()
