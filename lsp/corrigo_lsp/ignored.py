"""The findings that the user chose to ignore, kept as hashes. docs/editors.md describes the stored format."""

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from corrigo import files
from corrigo.errors import InputError

_VERSION = 1
# Stored hashes depend on these three.
_WORD = re.compile(r"\w+")
_CONTEXT_WORDS = 2
_CONTEXT_CHARACTERS = 200


def fingerprints(source: str, start: int, end: int, rule: str) -> frozenset[str]:
    """One hash takes in the words before the finding and one those after, so either side may be edited."""
    before = _WORD.findall(source, max(start - _CONTEXT_CHARACTERS, 0), start)[-_CONTEXT_WORDS:]
    after = _WORD.findall(source, end, end + _CONTEXT_CHARACTERS)[:_CONTEXT_WORDS]
    text = " ".join(source[start:end].split())
    sides = {"before": before, "after": after}
    return frozenset(_digest("\n".join([rule, text, side, *words])) for side, words in sides.items())


class Ignored:
    """Those of one document. A document that is no file keeps them only while it is open."""

    def __init__(self, document: Path | None) -> None:
        folder = user_data_path("corrigo", appauthor=False) / "ignored"
        self._file = folder / f"{_digest(os.fspath(document))}.json" if document else None
        self._unsaved: frozenset[str] = frozenset()

    def read(self) -> frozenset[str]:
        if self._file and files.stamp(self._file):
            return self._parse(files.decode(files.read_bytes(self._file), self._file))
        return self._unsaved

    def add(self, hashes: frozenset[str]) -> None:
        def extended(text: str) -> str:
            stored = self._parse(text) if text else frozenset()
            return json.dumps({"version": _VERSION, "hashes": sorted(stored | hashes)}) + "\n"

        if self._file:
            files.update_text(self._file, extended)
        else:
            self._unsaved |= hashes

    def clear(self) -> None:
        self._unsaved = frozenset()
        if self._file:
            with files.reporting(self._file, "delete"):
                self._file.unlink(missing_ok=True)

    def _parse(self, text: str) -> frozenset[str]:
        with suppress(ValueError):
            match json.loads(text):
                case {"version": version, "hashes": list(hashes)} if version == _VERSION:
                    return frozenset(map(str, hashes))
        raise InputError(f"{self._file}: the list of ignored findings is damaged or from a newer Corrigo")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
