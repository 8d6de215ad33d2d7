"""Turns text as people save it into the one plain form that detectors read."""

import unicodedata

import regex

from corrigo.prose import Block, Run

_SAME_WIDTH = str.maketrans("‘’ʼ“”„‐‑", "'''\"\"\"--")
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_UNTIDY = regex.compile(
    rf"(?P<space>\s{{2,}}|[^\S ])|(?P<invisible>[{_INVISIBLE}]+)|(?P<accent>(?<=\p{{L}})[´`](?=\p{{L}}))"
    r"|(?P<composed>\p{L}\p{M}{1,4}|[ﬀ-ﬆ])|(?P<surrogate>[\ud800-\udfff])"
)


def normalise(text: str) -> Block:
    """A hard wrap reads as one space, accents are composed, and quotes are straight."""
    text = text.translate(_SAME_WIDTH)
    runs, position = [], 0
    for match in _UNTIDY.finditer(text):
        runs += [
            Run(text[position : match.start()], position, match.start()),
            Run(_tidy(match), *match.span()),
        ]
        position = match.end()
    runs.append(Run(text[position:], position, len(text)))
    return Block(tuple(run for run in runs if run.text))


def _tidy(match: regex.Match[str]) -> str:
    match match.lastgroup:
        case "space":
            # A run of plain spaces stays, so that a rule can see it.
            return " " if match[0].strip(" ") else match[0]
        case "accent":
            return "'"
        case "composed":
            return unicodedata.normalize("NFKC", match[0])
        case "surrogate":
            return "\ufffd"
    return ""
