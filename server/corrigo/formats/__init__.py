"""Readers that find the prose in a source, one for each format. Start with `builder`, which they share."""

from functools import cache
from importlib import import_module

from corrigo.errors import InputError
from corrigo.formats.builder import Reading
from corrigo.formats.fixes import Escapes
from corrigo.formats.names import CODE_FORMATS, FORMATS, format_of
from corrigo.prose import Block

__all__ = ["FORMATS", "escapes", "format_of", "read", "scan"]

_MODULES = {"text": "plain", "git-commit": "commit"}  # Any other markup's module has the format's name.


def read(source: str, format: str) -> list[Block]:
    """The prose of the source, in order. No block is empty."""
    return scan(source, format).blocks


def scan(source: str, format: str) -> Reading:
    """The prose, and the comments that turn checking off."""
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    # Importing a reader imports its parser, so only the one in use is loaded.
    if format in CODE_FORMATS:
        from corrigo.formats import code

        return code.read(source, format)
    reading: Reading = import_module(f"{__name__}.{_MODULES.get(format, format)}").read(source)
    return reading


@cache
def escapes(format: str) -> Escapes:
    """How a fix must write the characters that the format reserves."""
    match format:
        case "text" | "git-commit":
            return {}
        case "markdown":
            return _backslashed("\\`*_[]<>&|$~#{}")
        case "rst":
            return _backslashed("\\`*_|<>")
        case "typst":
            return _backslashed("\\`*_[]<>@$~#/")
        case "latex":
            return _backslashed("&%$#_{}") | dict.fromkeys('\\~^"<>[]')
        case "html":
            return {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
        case "asciidoc" | "org":
            return dict.fromkeys("\\`*_[]<>{}|$~#^+=/")
    return dict.fromkeys('\\`*/"<>{}[]#@')  # Any of these could end a comment or start a tag in it.


def _backslashed(characters: str) -> dict[str, str | None]:
    return {character: f"\\{character}" for character in characters}
