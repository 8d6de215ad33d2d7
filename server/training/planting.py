"""Plants misspellings in clean prose, for `training.speller`."""

import lzma
import random
import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corrigo.english.lexicon import COMMON, STANDARD, Lexicon
from corrigo.english.sentences import as_sentence, split
from corrigo.english.spelling.candidates import with_capitals_of
from corrigo.english.spelling.channel import NEAR_KEYS
from corrigo.english.spelling.screening import Site, without_possessive
from corrigo.normalise import normalise
from corrigo.sentence import Kind, Sentence

_RESPELLINGS = [
    pair.split("/")
    for pair in "ie/ei c/s c/k ck/k ph/f s/z ent/ant ence/ance able/ible tion/sion ti/ci ou/o ou/u ea/e "
    "ea/ee ee/i y/i er/ar er/or le/el qu/cu wh/w th/t ch/sh g/j x/cs m/n l/r b/v b/p d/t a/e e/i o/u a/o "
    "u/a".split()
]


class Example(NamedTuple):
    site: Site
    meant: str | None  # None if the word is right as it stands.
    weight: float = 1.0


def read_prose(folder: Path, words_per_source: int, rng: random.Random) -> list[list[Sentence]]:
    """An equal sample of each source, so that the largest do not set the style."""
    sources = []
    for path in sorted(folder.glob("*.txt.xz")):
        paragraphs = lzma.decompress(path.read_bytes()).decode().splitlines()
        rng.shuffle(paragraphs)
        sentences: list[Sentence] = []
        words = 0
        while paragraphs and words < words_per_source:
            words += paragraphs[-1].count(" ") + 1
            sentences += split(normalise(paragraphs.pop()).text).sentences
        sources.append(sentences)
    return sources


def recased(text: str, rng: random.Random) -> str:
    """The prose has few headings and little shouting, so some sentences are made so."""
    chance = rng.random()
    if chance < 0.05 and text.isascii():
        return text.upper()
    if chance < 0.15 and len(text) < 70 and text.isascii():
        return " ".join(word[0].upper() + word[1:] if len(word) > 3 else word for word in text.split(" "))
    return text


class Planter:
    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon, rng: random.Random) -> None:
        self._lexicon, self._rng = lexicon, rng
        self._places = [
            (s, t) for s in sentences if len(s.tokens) < 45 for t in s.tokens if t.kind is Kind.WORD
        ]
        self._places_of = defaultdict(list)
        for sentence, token in self._places:
            self._places_of[token.text.lower()].append((sentence, token))

    def plant(self, typed: str, meant: str) -> Example | None:
        """Put a known misspelling where the prose has its word."""
        # Those who misspell a word also give it the wrong ending, and the speller must not lean on that.
        stem = meant.removesuffix("e")
        forms = [f"{meant}s", f"{stem}ed", f"{stem}ing", meant.removesuffix("s"), meant.removesuffix("ed")]
        forms = [form for form in forms if form != meant and form in self._places_of and len(stem) > 3]
        fitting = self._rng.choice(forms) if forms and self._rng.random() < 0.1 else meant
        places = self._places_of.get(fitting.replace("-", " ").split()[0], [])
        for sentence, token in self._rng.sample(places, min(len(places), 2000 if " " in meant else 20)):
            end = token.start + len(fitting)
            found = sentence.text[token.start : end]
            if found.lower() == fitting and not sentence.text[end : end + 1].isalpha():
                # Those who misspell a name often miss its capital too.
                is_careless = token.start > 0 and self._rng.random() < 0.1
                cased = typed if is_careless else with_capitals_of(found, typed)
                example = self._example(sentence, token.start, found, cased)
                return example and example._replace(meant=meant)
        return None

    def slips(self) -> Iterator[Example]:
        """Endless made-up misspellings, which reach the words and the kinds that the real ones lack."""
        while True:
            sentence, token = self._rng.choice(self._places)
            word, chance = token.text, self._rng.random()
            entry, typed = self._lexicon.entry(word), None
            following = next((t for t in sentence.tokens if t.start == token.end + 1), None)
            if "'" in word:
                typed = word.replace("'", "") if chance < 0.8 else _swap(word, word.index("'") - 1)
                typed = typed.lower() if word.startswith("I'") and chance < 0.4 else typed
                typed = word.lower() if word.startswith("I'") and chance < 0.2 else typed
            elif entry.size > STANDARD or len(word) < 3:
                continue
            elif not word.islower() and entry.size_as(word.lower()) > STANDARD:
                if entry.size <= COMMON and entry.zipf > 4 and chance < (0.08 if word.isupper() else 0.5):
                    typed = word.lower()
                elif entry.zipf > 3.8 and chance > 0.8 and not word.isupper():
                    typed = with_capitals_of(word, self._slip(word.lower()))
            elif following and following.text.islower() and following.kind is Kind.WORD and chance < 0.1:
                joint = sentence.text[token.end]
                if joint == "-" or (joint == " " and chance < 0.006):
                    word, typed = word + joint + following.text, word + following.text
            elif chance < 0.1 + 0.02 * min(len(word), 10):
                typed = self._slip(word.lower())
                typed = with_capitals_of(
                    word, self._slip(typed) if len(word) > 5 and self._rng.random() < 0.16 else typed
                )
            if typed and typed != word and (example := self._example(sentence, token.start, word, typed)):
                yield example

    def _slip(self, word: str) -> str:
        rng = self._rng
        at = rng.randrange(len(word)) if rng.random() < 0.3 else rng.randrange(1, len(word))
        near = rng.choice(NEAR_KEYS.get(word[at], string.ascii_lowercase))
        respelt = [
            word[:start] + new + word[start + len(old) :]
            for pair in _RESPELLINGS
            for old, new in (pair, pair[::-1])
            if (start := word.find(old, 1)) > 0
        ]
        choices = {
            word[:at] + word[at + 1 :]: 5,
            _swap(word, at - 1): 3,
            word[:at] + near + word[at + 1 :]: 2,
            word[:at] + near + word[at:]: 1.5,
            word[:at] + word[at] + word[at:]: 1.5,
            rng.choice(respelt or [word]): 4,
        }
        return rng.choices(list(choices), list(choices.values()))[0]

    def _example(self, sentence: Sentence, start: int, meant: str, typed: str) -> Example | None:
        if typed.islower() and self._rng.random() < 0.02:
            typed = self._rng.choice([typed.upper(), typed.capitalize()])
        planted = as_sentence(
            recased(sentence.text[:start] + typed + sentence.text[start + len(meant) :], self._rng)
        )
        for index, token in enumerate(planted.tokens):
            if (token.start, token.end, token.kind) == (start, start + len(typed), Kind.WORD):
                is_wrong = token.text != with_capitals_of(token.text, meant)
                if is_wrong and token.text == without_possessive(token.text):
                    return Example(Site(planted, index, token.text), meant.lower())
        return None


def _swap(word: str, at: int) -> str:
    at = max(at, 0)
    return word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
