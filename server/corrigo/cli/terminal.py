"""Writing for people: inert text, colour, progress and the exit status."""

import os
import sys
from enum import IntEnum
from typing import TYPE_CHECKING, NoReturn, TextIO

import regex

if TYPE_CHECKING:
    from tqdm import tqdm

# GitHub's runner obeys "##[command]" anywhere in a line.
_ACTIVE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\xad]|(?<=##)\[")
# It obeys "::command::" after nothing but white space.
_COMMAND_START = regex.compile(r"^(\s*):(?=:)")
_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "blue": "34"}


class Exit(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    ERROR = 2
    INTERRUPTED = 130  # As shells report SIGINT and SIGPIPE.
    PIPE_CLOSED = 141


def printable(text: str) -> str:
    """Text for the middle of a line, which neither a terminal nor a CI runner can take for a command."""
    return _ACTIVE.sub(lambda match: _escaped(ord(match[0])), text)


def printable_line(text: str) -> str:
    """The same for the start of a line."""
    return _COMMAND_START.sub(r"\1\\x3a", printable(text))


def _escaped(code: int) -> str:
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def styled(text: str, style: str, stream: TextIO) -> str:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def write_verbatim(text: str) -> None:
    """Byte for byte into a file or a pipe; on a terminal, with control characters made visible."""
    sys.stdout.flush()
    if sys.stdout.isatty():
        sys.stdout.write(
            regex.sub(r"[^\t\n]+", lambda match: printable(match[0]), text.replace("\r\n", "\n"))
        )
        return
    # When Python runs unbuffered, one write may take only a part.
    data = memoryview(text.encode(errors="surrogateescape"))
    while data:
        data = data[sys.stdout.buffer.write(data) :]


def note(message: str) -> None:
    sys.stdout.flush()
    print(printable_line(message), file=sys.stderr)


def complain(message: str) -> None:
    note(f"corrigo: {message}")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


class ProgressBar:
    """A bar on standard error, if that is a terminal. It can be passed as the checker's `Progress`."""

    def __init__(self) -> None:
        self._stage = ""
        self._bar: tqdm[NoReturn] | None = None

    def __call__(self, stage: str, done: float, total: int | None) -> None:
        if not sys.stderr.isatty():
            return
        if self._bar is None or stage != self._stage:
            from tqdm import tqdm

            self.clear()
            layout = "{desc} {percentage:3.0f}% |{bar}|" if total else "{desc}…"
            self._stage = stage
            self._bar = tqdm(desc=stage, total=total, initial=done, bar_format=layout, leave=False)
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
