"""Readers that find the prose in a source, one for each format."""

import re

from corrigo.errors import InputError
from corrigo.prose import Block, Run

FORMATS = ("text",)


def read(source: str, format: str) -> list[Block]:
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}")
    return [
        Block((Run(m[0], *m.span()),)) for m in re.finditer(r"(?:[^\r\n]*\S[^\r\n]*(?:\r\n?|\n)?)+", source)
    ]


def format_of(name: str, language_id: str | None = None) -> str | None:
    """The format for an editor's language id or else a file's name; None if neither is known."""
    return "text" if name.endswith(".txt") else None
