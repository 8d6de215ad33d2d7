"""Moves between the forms of a noun, verb or adjective. Forms are named by their Penn tags."""

from functools import cache, lru_cache
from typing import NamedTuple

from corrigo.english.table import look_up

# The tags of each word class, in the order of a paradigm's columns. The first is the lemma's.
PARADIGMS = {
    "N": ("NN", "NNS"),
    "V": ("VB", "VBD", "VBN", "VBG", "VBZ", "VBP"),
    "J": ("JJ", "JJR", "JJS"),
    "R": ("RB",),
}
TAGS = frozenset(tag for tags in PARADIGMS.values() for tag in tags)
# In the table, this marks a form that is recognised and never offered, such as "informations".
NEVER_OFFERED = "?"


class _Paradigm(NamedTuple):
    lemma: str
    forms: dict[str, str]  # By tag, with "/" between spellings and the usual one first.


def inflect(word: str, tag: str) -> str | None:
    """The `tag` form of `word`, which may be in any form of that word class. None if there is none."""
    lower = word.lower()
    paradigm = _paradigm_for(lower, tag)
    if paradigm is None:
        return None
    forms = [form for form in paradigm.forms[tag].split("/") if form and not form.endswith(NEVER_OFFERED)]
    stem = len(paradigm.lemma) + 1
    # "travelled" leads to "travelling" and not to "traveling".
    alike = [form for form in forms if form[:stem] == lower[:stem]]
    return match_case((alike or forms)[0], word) if forms else None


def lemma(word: str, tag: str) -> str:
    """The dictionary form of `word` in the word class of `tag`; the word itself if that is unknown."""
    paradigm = _paradigm_for(word.lower(), tag)
    return match_case(paradigm.lemma, word) if paradigm else word


def lemmas(word: str) -> frozenset[str]:
    """Every word, in lower case, of which this can be a form."""
    return frozenset([paradigm.lemma for paradigm in _paradigms(word.lower())])


@lru_cache(10_000)
def tags_of(word: str) -> frozenset[str]:
    """The tags in `TAGS` that this form can have."""
    lower = word.lower()
    tags = [
        tag
        for paradigm in _paradigms(lower)
        for tag, forms in paradigm.forms.items()
        if lower in forms and lower in forms.replace(NEVER_OFFERED, "").split("/")
    ]
    return _shared(frozenset(tags))


def match_case(text: str, model: str) -> str:
    """Give `text` the capitals of `model`: all, the first, or no more than it has."""
    if model.isupper() and len(model) > 1:
        return text.upper()
    return text[:1].upper() + text[1:] if model[:1].isupper() else text


@cache
def _shared(tags: frozenset[str]) -> frozenset[str]:
    """There are few different sets of tags, so words need not each keep their own."""
    return tags


def _paradigm_for(word: str, tag: str) -> _Paradigm | None:
    return next((paradigm for paradigm in _paradigms(word) if tag in paradigm.forms), None)


@lru_cache(1000)
def _paradigms(word: str) -> tuple[_Paradigm, ...]:
    """A word's row lists paradigms, likeliest first: its own in full, and others by class and lemma."""
    return tuple([_read(word, entry) for entry in look_up("inflections", word).split()])


def _read(word: str, entry: str) -> _Paradigm:
    word_class, rest = entry[0], entry[1:]
    if rest and not rest.startswith(","):
        own = [e for e in look_up("inflections", rest).split() if e[:2] in (word_class, f"{word_class},")]
        return _read(rest, own[0])
    columns = f"~{rest}".replace("~", word).split(",")
    return _Paradigm(word, dict(zip(PARADIGMS[word_class], columns, strict=True)))
