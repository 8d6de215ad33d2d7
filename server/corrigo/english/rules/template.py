"""Fills in the placeholders of suggestions and messages."""

import re
from collections.abc import Callable, Collection, Mapping

from corrigo.english import inflection
from corrigo.english.rules.elements import PatternError
from corrigo.english.rules.pattern import Match
from corrigo.english.rules.scan import Scan

_PLACEHOLDER = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")
_CASES: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "upper": str.upper,
    "title": lambda text: text[:1].upper() + text[1:],
}
# Where the tagger is no help, the likeliest tag comes first.
_BY_LIKELIHOOD = "VB VBD VBN VBG VBZ VBP NN NNS JJ JJR JJS".split()


def check_template(template: str, element_count: int, names: Collection[str] = ()) -> None:
    def is_element(text: str) -> bool:
        return text.isdecimal() and len(text) < 4 and 1 <= int(text) <= element_count

    for subject, change in _PLACEHOLDER.findall(template):
        if is_element(subject):
            is_sound = not change or change in _CASES or change in inflection.TAGS
        else:
            is_word = bool(subject) and not subject.isdecimal()
            is_sound = is_word and is_element(change) if change else subject in names
        if not is_sound:
            raise PatternError(f"cannot fill in {subject + (change and ':') + change!r} in {template!r}")


def fill(template: str, scan: Scan, match: Match, names: Mapping[str, str]) -> str | None:
    """None if a word lacks the form that the template asks for."""
    parts = _PLACEHOLDER.split(template)
    text = parts[0]
    for subject, change, literal in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        value = names[subject] if subject in names and not change else _value(subject, change, scan, match)
        if value is None:
            return None
        # An optional element that is absent takes its space with it.
        text += value + (literal.removeprefix(" ") if not value and text[-1:] in ("", " ") else literal)
    return text.rstrip(" ") if parts[1:] and not parts[-1] else text


def _value(subject: str, change: str | None, scan: Scan, match: Match) -> str | None:
    if change and not subject.isdecimal():
        span = match.spans[int(change) - 1]
        return _inflect_like(subject, scan, span[0]) if span else subject
    text = scan.text(match.spans[int(subject) - 1])
    if not change or not text:
        return text
    return _CASES[change](text) if change in _CASES else inflection.inflect(text, change)


def _inflect_like(word: str, scan: Scan, position: int) -> str | None:
    possible = inflection.tags_of(scan.tokens[position].text)
    tags = (tag for tag in (scan.tag(position), *_BY_LIKELIHOOD) if tag in possible)
    return next(filter(None, (inflection.inflect(word, tag) for tag in tags)), None)
