"""Plants errors in clean prose: people's habits, and the slips that anyone's fingers make."""

import random
from collections.abc import Callable, Iterator, Sequence

from corrigo.english.articles import indefinite_article
from corrigo.english.grammar.operations import (
    AUXILIARIES,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
)
from corrigo.english.inflection import inflect, tags_of
from corrigo.english.lexicon import Lexicon
from corrigo.english.tokens import tokenize
from corrigo.sentence import Kind
from training.tagger.habits import Error, Habits, tags_for
from training.tagger.marked import Marked, Segment

_SMALL_WORDS = frozenset([*DETERMINERS, *PREPOSITIONS, *PRONOUNS, *AUXILIARIES, "and"])
_OFTEN_DROPPED = frozenset("a an the to of in is are be it and for on have has was been with as at i".split())
_PARTICLES = frozenset(["up", "out", "off", "in", "down", "back"])
_OFTEN_STRAY = "the the a to to of is in it and that be are for".split()
_AGREEMENT = {"is": "are", "was": "were", "has": "have", "does": "do", "doesn't": "don't", "this": "these"}
_AGREEMENT |= {plural: singular for singular, plural in _AGREEMENT.items()}
_WRONG_FORMS = {
    "VB": ("VBG", "VBD", "VBZ"),
    "VBP": ("VBZ",),
    "VBZ": ("VB",),
    "VBN": ("VB", "VB", "VBD", "VBG"),
    "VBG": ("VB",),
    "NNS": ("NN",),
    "NN": ("NNS",),
}
_SENTENCE_SUBJECTS = frozenset("I It This They He She We You There However That These It's The".split())

# For a real word, others that might be typed in its place, with weights; 1 is a common homophone's.
Confusions = Callable[[str], Sequence[tuple[str, float]]]


class Generator:
    def __init__(self, habits: Habits, lexicon: Lexicon, slips: Confusions, relatives: Confusions) -> None:
        self._habits, self._lexicon, self._slips, self._relatives = habits, lexicon, slips, relatives

    def corrupt(self, text: str, habits: float, slips: float, rng: random.Random) -> Marked:
        """`habits` and `slips` multiply the rates of the two families of errors."""
        tokens = tokenize(text)
        cased, tags = [token.text for token in tokens], tags_for(tokens)
        words = [word.lower() for word in cased]
        marked: Marked = []
        position = index = 0
        while index < len(tokens):
            options = [
                *(e._replace(rate=e.rate * habits) for e in self._habitual(cased, words, tags, index)),
                *(e._replace(rate=e.rate * slips) for e in self._accidental(cased, words, tags, index, rng)),
            ]
            total = sum(error.rate for error in options)
            if tokens[index].kind is Kind.OPAQUE or rng.random() >= total / (1 + total):
                index += 1
                continue
            length, wrong, _ = rng.choices(options, [error.rate for error in options])[0]
            # The next token is written again too, since its space and capital may change.
            end = min(index + length + 1, len(tokens))
            start = tokens[index - 1].end if index else 0
            following, right = cased[index + length : end], text[start : tokens[end - 1].end]
            typed = _typed(wrong, following, right, index == 0, tags[end - 1])
            same = "".join(word for word in following if typed.endswith(word))
            marked += [
                Segment(text[position:start], text[position:start]),
                Segment(typed.removesuffix(same), right.removesuffix(same)),
                Segment(same, same),
            ]
            position, index = tokens[end - 1].end, end
        return [*marked, Segment(text[position:], text[position:])]

    def _habitual(self, cased: list[str], words: list[str], tags: list[str], index: int) -> Iterator[Error]:
        for length, wrong, rate in self._habits.at(words, tags, index):
            if wrong and wrong[0].isupper():
                form = inflect(cased[index], wrong[0])
                if form and form != cased[index]:
                    yield Error(1, (form,), rate)
            else:
                originals = (
                    dict(zip(words[index : index + length], cased[index:], strict=False)) if index else {}
                )
                yield Error(
                    length, tuple(originals.get(word, "I" if word == "i" else word) for word in wrong), rate
                )

    def _accidental(
        self, cased: list[str], words: list[str], tags: list[str], index: int, rng: random.Random
    ) -> Iterator[Error]:
        word, tag = words[index], tags[index]
        following = cased[index + 1] if index + 1 < len(words) else ""
        if word == "." and following:
            if following in _SENTENCE_SUBJECTS:
                joined = following if following == "I" else following.lower()
                yield from (Error(2, (",", joined), 0.16), Error(2, (joined,), 0.06))
        elif word == "?" and not following:
            yield Error(1, (".",), 0.1)
        elif word == ";":
            yield Error(1, (",",), 0.3)
        elif word == "," and following.isalpha():
            yield Error(1, (), 0.05)
        elif word == "-" and index and words[index - 1].isalnum() and self._lexicon.knows(following):
            yield Error(1, (), 0.45)
        elif word == "'" and index and tags[index - 1] == "NNS" and "'" not in words[:index]:
            yield Error(1, (), 0.4)
        elif word.endswith("'s") and (self._lexicon.knows(word[:-2] + "s") or cased[index].istitle()):
            yield from (Error(1, (cased[index][:-2] + "s",), 0.2), Error(1, (cased[index][:-2],), 0.03))
        if not word.replace("'", "").isalpha() or (cased[index] != word and index):
            if (
                tag == "NNP"
                and cased[index].istitle()
                and self._lexicon.knows(word)
                and tags[index - 1] != "NNP"
            ):
                yield Error(1, (word,), 0.02)
            return
        yield from self._misworded(word, tag, rng)
        if index and word in _OFTEN_DROPPED:
            yield Error(1, (), 0.012)
        if index and tag in ("NN", "NNS") and following.islower():
            yield Error(1, (word.title(),), 0.003)
        if index and words[index - 1].isalpha():
            yield Error(0, (rng.choice(_OFTEN_STRAY),), 0.0012)
        if (
            following.islower()
            and (following in _PARTICLES or word.endswith("ly"))
            and tag[:2] in ("VB", "RB")
        ):
            yield Error(1, (word, "-"), 0.02)
        if word in _SMALL_WORDS and following.islower():
            yield Error(2, (following, word), 0.001)

    def _misworded(self, word: str, tag: str, rng: random.Random) -> Iterator[Error]:
        for confusions, least, scale in ((self._slips, 0.014, 0.015), (self._relatives, 0.007, 0.0)):
            if options := confusions(word):
                others, weights = zip(*options, strict=True)
                yield Error(1, (rng.choices(others, weights)[0],), least + scale * min(sum(weights), 1.5))
        if word in _AGREEMENT:
            yield Error(1, (_AGREEMENT[word],), 0.025)
        elif tag in _WRONG_FORMS and (tag == "VBP" or tag in tags_of(word)):
            form = inflect(word, rng.choice(_WRONG_FORMS[tag]))
            if form and form != word:
                # A noun is often as good in the other number.
                yield Error(1, (form,), {"NN": 0.002, "NNS": 0.006}.get(tag, 0.02))
        if tag == "NNS" and word.endswith("s") and self._lexicon.knows(word[:-1]):
            yield Error(1, (word[:-1] + "'s",), 0.006)
        halves = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 2))
        for left, right in halves:
            if min(self._lexicon.zipf(left), self._lexicon.zipf(right)) > 4.3 and len(left) + len(right) > 5:
                yield Error(1, (left, right), 0.02)


def _typed(wrong: tuple[str, ...], following: list[str], right: str, opens: bool, last_tag: str) -> str:
    """The wrong words and the token after them, spaced and capitalised as a writer would."""
    words = [*wrong, *following]
    if not words:
        return ""
    if wrong and following and wrong[-1] in ("a", "an"):
        words[len(wrong) - 1] = indefinite_article(following[0]) or wrong[-1]
    if opens:
        if (
            wrong
            and following
            and right.startswith(following[0])
            and last_tag != "NNP"
            and following[0] != "I"
        ):
            words[-1] = words[-1].lower()
        words[0] = words[0][0].upper() + words[0][1:]
    text = ""
    for index, word in enumerate(words):
        was_attached = index == len(wrong) and not right[: -len(word)].endswith(" ") and not word[0].isalnum()
        after_opener = index == 0 and right[:1].isalnum()
        attached = word in ",.;:?-'" or was_attached or after_opener or text.endswith("-")
        text += word if attached else " " + word
    return text
