"""Learns from marked text which errors people make where, and how often."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corrigo.english import parts_of_speech
from corrigo.english.grammar.operations import WORD_INDEX
from corrigo.english.inflection import inflect
from corrigo.english.tokens import tokenize
from corrigo.sentence import Kind, Token
from training.tagger.labels import differences
from training.tagger.marked import Marked, right_text, wrong_text

_FORMS = ("NN", "NNS", "VB", "VBZ", "VBD", "VBN", "VBG")
_LONGEST = 3
_VIEWS = 3  # About how many places describe one error.
# Added to the count of a place, so that an error seen once in a rare place is not taken for the rule.
_SMOOTHING = 12


class Place(NamedTuple):
    """Right words, or the tag of one, with what stands on each side: a word, a tag, or "" for anything."""

    left: str
    right_words: tuple[str, ...]
    right: str


class Error(NamedTuple):
    length: int  # How many right tokens the error takes the place of.
    wrong: tuple[str, ...]  # The wrong words, or the tag of the wrong form.
    rate: float


class Habits:
    def __init__(self, texts: Iterable[Marked]) -> None:
        errors: defaultdict[Place, Counter[tuple[str, ...]]] = defaultdict(Counter)
        tagged = []
        for marked in texts:
            old, new = tokenize(wrong_text(marked)), tokenize(right_text(marked))
            words, tags = _words(new), tags_for(new)
            tagged.append((words, tags))
            for a, b, c, d in differences(marked, old, new):
                wrong = tuple(_words(old[a:b]))
                if (
                    max(b - a, d - c) > _LONGEST
                    or list(wrong) == words[c:d]
                    or {".", "?"} & {*wrong, *words[c:d]}
                ):
                    continue
                form = (
                    _form(words[c], wrong[0]) if b - a == d - c == 1 and tags[c][:2] in ("NN", "VB") else None
                )
                for place in _places(words, tags, c, d, by_tag=form is not None):
                    errors[place][(form,) if form else wrong] += 1
        seen = Counter(
            place
            for words, tags in tagged
            for index in range(len(words))
            for place in _places_from(words, tags, index)
            if place in errors
        )
        self._habits = {
            place: [
                Error(len(place.right_words), wrong, n / (seen[place] + _SMOOTHING) / _VIEWS)
                for wrong, n in wrongs.items()
            ]
            for place, wrongs in errors.items()
        }

    def at(self, words: Sequence[str], tags: Sequence[str], index: int) -> Iterator[Error]:
        """The errors that start at a token or in the gap before it. Their rates add up."""
        for place in _places_from(words, tags, index):
            yield from self._habits.get(place, ())


def _words(tokens: Sequence[Token]) -> list[str]:
    return [token.text.lower() for token in tokens]


def _form(right: str, wrong: str) -> str | None:
    if right in WORD_INDEX and wrong in WORD_INDEX:
        return None
    return next((tag for tag in _FORMS if inflect(right, tag) == wrong), None)


def _places_from(words: Sequence[str], tags: Sequence[str], index: int) -> Iterator[Place]:
    for end in range(index, min(index + _LONGEST, len(words)) + 1):
        yield from _places(words, tags, index, end, by_tag=False)
    yield from _places(words, tags, index, index + 1, by_tag=True)


def _places(words: Sequence[str], tags: Sequence[str], start: int, end: int, by_tag: bool) -> Iterator[Place]:
    middle = tuple((tags if by_tag else words)[start:end])
    left_word, left_tag = (words[start - 1], tags[start - 1]) if start else ("<s>", "<S>")
    right_word, right_tag = (words[end], tags[end]) if end < len(words) else ("</s>", "</S>")
    if left_word in ".?!":
        left_word, left_tag = "<s>", "<S>"
    yield Place(left_word, middle, right_tag)
    yield Place(left_tag, middle, right_word)
    yield Place(left_tag, middle, right_tag)
    if middle:
        yield Place("", middle, "")


def tags_for(tokens: Sequence[Token]) -> list[str]:
    """Parts of speech, with each mark as a tag of its own."""
    return [
        f"<{token.text}>" if token.kind is Kind.MARK else parts_of_speech.tag(tokens, index)
        for index, token in enumerate(tokens)
    ]
