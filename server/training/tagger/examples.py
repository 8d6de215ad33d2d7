"""The stream of training sentences: prose with planted errors, and text with people's own."""

import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from corrigo.english import sentences
from corrigo.english.grammar.operations import WORD_INDEX
from corrigo.english.grammar.relatives import relatives
from corrigo.english.inflection import inflect
from corrigo.english.lexicon import load_lexicon
from corrigo.english.spelling import Speller
from corrigo.english.tokens import tokenize
from corrigo.normalise import normalise
from corrigo.prose import OPAQUE
from training.tagger import marked
from training.tagger.generator import Generator
from training.tagger.habits import Habits, tags_for
from training.tagger.marked import Marked, Segment

# A source counts by the square root of its size, less if it is unlike today's edited writing.
_SOURCE_WEIGHTS = {
    "standard_ebooks_fiction": 0.4,
    "common_voice": 0.2,
    "synthetic_persona_chat": 0.4,
    "gsm8k": 0.2,
    "us_proclamations": 0.4,
    "tatoeba": 3.0,
    "onestopenglish": 2.5,
    "wikipedia_gap": 2.0,
    "wikipedia_squad": 2.0,
    "openstax_college_success": 2.5,
}
_LONGEST_PASSAGE = 60


class Examples:
    def __init__(self, data: Path, held_out: bool = False) -> None:
        self.people = marked.written(held_out) + marked.human(data, held_out)
        sources = dict(marked.prose(data, held_out))
        self._sources = list(sources.values())
        self._weights = [
            sum(map(len, lines)) ** 0.5 * _SOURCE_WEIGHTS.get(name, 1.0) for name, lines in sources.items()
        ]
        self._lexicon, self._speller = load_lexicon(), Speller()
        habits = Habits(marked.written(held_out=False))
        self._generator = Generator(habits, self._lexicon, cache(self._slips), cache(self._relatives))

    def clean(self, rng: random.Random) -> str:
        """A few sentences of prose, now and then as a fragment or with code in them."""
        lines = rng.choices(self._sources, self._weights)[0]
        paragraph = sentences.split(normalise(rng.choice(lines)).text)
        first = rng.randrange(len(paragraph.sentences))
        chosen = list(paragraph.sentences[first : first + 3])
        while chosen[1:] and sum(len(sentence.tokens) for sentence in chosen) > _LONGEST_PASSAGE:
            chosen.pop()
        text = " ".join(sentence.text for sentence in chosen)
        if rng.random() < 0.06:
            text = _with_code(text, rng)
        return text.removesuffix(".") or text if rng.random() < 0.06 else text

    def planted(self, rng: random.Random) -> Marked:
        # Errors come in clusters: some writers make none, and some make many.
        habits, slips = rng.choice([(0, 0.3), (0, 1.5), (0, 3), (0.3, 3), (1, 2), (2, 1)])
        # Hyphens and possessives are too scarce in plain prose to be learnt from it.
        text = self.clean(rng)
        if not re.search(r"[a-z]-[a-z]|s' |[a-z]{4}'s ", text) and rng.random() < 0.4:
            text = self.clean(rng)
        return self._generator.corrupt(text, habits, slips, rng)

    def slipped(self, rng: random.Random) -> Marked:
        """Prose with the odd slip, as edited text has."""
        return self._generator.corrupt(self.clean(rng), 0.05, 0.2, rng)

    def by_people(self, seed: str, position: int) -> Iterator[Marked]:
        """Every text once a pass, from the `position`th on, and a little different in each pass."""
        done, skipped = divmod(position, len(self.people))
        while True:
            rng = random.Random(f"{seed} {done}")
            for text in rng.sample(self.people, len(self.people))[skipped:]:
                mended = rng.choice([0, 0, 0.3, 0.6]) if done else 0
                yield [Segment(s.right, s.right) if rng.random() < mended else s for s in text]
            done, skipped = done + 1, 0

    def _slips(self, word: str) -> list[tuple[str, float]]:
        forms = {inflect(word, tag) for tag in ("NN", "NNS", "VB", "VBZ", "VBD", "VBN")}
        return [
            (other, 2.0 ** (0.8 * (likelihood + 7.6) + min(self._lexicon.zipf(other) - 5, 0.5)))
            for other, likelihood in self._speller.neighbours(word)[:12]
            if other not in forms and other.islower() and " " not in other and self._lexicon.zipf(other) > 2.5
        ]

    def _relatives(self, word: str) -> list[tuple[str, float]]:
        if word in WORD_INDEX or len(word) < 4:
            return []
        others = [other for other in relatives(word, self._lexicon) if not other.endswith(("ed", "ing"))]
        return [(other, 2.0 ** self._lexicon.zipf(other)) for other in others]


def _with_code(text: str, rng: random.Random) -> str:
    """Put code in place of a noun, with its article, since code needs none and has any number."""
    tokens = tokenize(text)
    tags = tags_for(tokens)
    nouns = [index for index, tag in enumerate(tags) if tag.startswith("NN")]
    if not nouns:
        return text
    last = first = rng.choice(nouns)
    if rng.random() < 0.7:
        while first and tags[first - 1] in ("DT", "JJ", "NN", "NNP", "PRP$"):
            first -= 1
    return text[: tokens[first].start] + OPAQUE + text[tokens[last].end :]
