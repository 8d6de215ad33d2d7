"""Word lists: UTF-8, one word a line, `#` for comments."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from corrigo import files
from corrigo.errors import InputError
from corrigo.normalise import normalise

_COMMENT = re.compile(r"(?<!\S)#.*")  # The sign in "C#" starts none.


def read_words(path: Path) -> frozenset[str]:
    """The file is read again only once it has changed."""
    stamp = files.stamp(path)
    if stamp is None:
        raise InputError(f"{path}: no such file")
    return _read_words(path, stamp)


@lru_cache(64)
def _read_words(path: Path, _stamp: files.Stamp) -> frozenset[str]:
    return parse_words(files.decode(files.read_bytes(path), path))


def parse_words(text: str) -> frozenset[str]:
    """The words in the form that detectors read. A name such as "Ho Chi Minh" gives each of its words."""
    lines = text.removeprefix(files.BOM).splitlines()
    return frozenset(normalise(" ".join(_COMMENT.sub("", line) for line in lines)).text.split())


def append_words(path: Path, words: Iterable[str]) -> None:
    """Add the words that the file lacks to its end, creating it if need be."""
    wanted = dict.fromkeys(map(_entry, words))

    def appended(text: str) -> str:
        present = parse_words(text)
        lines = "".join(f"{word}\n" for word in wanted if word not in present)
        return f"{text}\n{lines}" if lines and text and not text.endswith("\n") else text + lines

    files.update_text(path, appended)


def _entry(word: str) -> str:
    entry = normalise(word).text
    if parse_words(entry) != {entry} or not entry.isprintable():
        raise InputError(f"cannot add {word!r} to a dictionary: it is not one word")
    return entry
