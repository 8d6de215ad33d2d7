"""Asks the masked LM how well the words of an edit fit, and which like word a slip stands for."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corrigo.english.grammar.edit import Edit, fitting_article, lowered
from corrigo.english.grammar.operations import MARKS, Operation
from corrigo.english.grammar.proposals import LEAST_ALTERNATIVE, Place
from corrigo.english.grammar.reading import spaced_words
from corrigo.english.grammar.relatives import relatives
from corrigo.english.grammar.tagger import softmax
from corrigo.english.lexicon import load_lexicon
from corrigo.models.masked_lm import MaskedLM
from corrigo.sentence import Sentence

Neighbours = Callable[[str], Sequence[tuple[str, float]]]

_MOST_ALIKE = 16
# A like word that is both a far slip and much rarer than the typed one is not considered.
_LEAST_PRIOR, _NATS_A_ZIPF = -13.0, 1.15
_WORTH_A_PASS, _LEAST_FIT = 0.25, -9.0
# A pass costs in proportion to its length, and the tagger has weighed the distant words.
_CONTEXT_TOKENS, _SLIP_CONTEXT_TOKENS = 6, 10


class Opinion(NamedTuple):
    new_fit: float | None  # The log probability of the new words, if there are any.
    old_fit: float | None
    likeness: float  # log P(typed | meant) for a slip, else 0.
    new_zipf: float
    old_zipf: float


class Proposal(NamedTuple):
    edit: Edit
    chance: float
    error_chance: float  # Of any edit in this place.
    opinion: Opinion | None


def unasked(place: Place) -> list[Proposal]:
    return [Proposal(edit, chance, place.error_chance, None) for edit, chance in place.edits.items()]


class Consultation:
    """About one place."""

    def __init__(self, place: Place, sentence: Sentence, lm: MaskedLM, neighbours: Neighbours) -> None:
        self._place, self._sentence, self._lm, self._neighbours = place, sentence, lm, neighbours
        self._words = spaced_words(sentence.tokens)
        self._reach = _SLIP_CONTEXT_TOKENS if Operation.SLIP in place.unnamed else _CONTEXT_TOKENS

    def proposals(self) -> list[Proposal]:
        index, edits, likeness = self._place.token, dict(self._place.edits), dict[str, float]()
        for operation, chance in self._place.unnamed.items():
            for word, share, alike in self._alike(operation, chance):
                edit = next((e for e in edits if e.text == word), Edit(index, index + 1, word, operation))
                edits[edit] = edits.get(edit, 0.0) + chance * share
                likeness[word] = min(alike, likeness.get(word, 0.0))
        least = max(LEAST_ALTERNATIVE, max(edits.values(), default=0) / 8)
        return [
            Proposal(
                edit, chance, self._place.error_chance, self._opinion(edit, likeness.get(edit.text, 0.0))
            )
            for edit, chance in edits.items()
            if chance >= least
        ]

    def _alike(self, operation: Operation, chance: float) -> Iterator[tuple[str, float, float]]:
        """Each like word, its share of the tagger's chance, and its likeness."""
        index, lexicon = self._place.token, load_lexicon()
        word = self._sentence.tokens[index].text
        word = word if index else lowered(word)
        if operation is Operation.SLIP:
            least = _LEAST_PRIOR + _NATS_A_ZIPF * lexicon.zipf(word)
            found = [
                (other, likeness)
                for other, likeness in self._neighbours(word)
                if likeness + _NATS_A_ZIPF * lexicon.zipf(other) > least
            ]
        else:
            found = [(other, 0.0) for other in relatives(word, lexicon)] if word.islower() else []
        # Another length in pieces costs a further pass, which only the likeliest word is worth.
        own_length, longest = len(self._lm.pieces(" " + word)), 2 if chance >= _WORTH_A_PASS else 1
        options = [
            (other, likeness)
            for rank, (other, likeness) in enumerate(found[:_MOST_ALIKE])
            if len(self._lm.pieces(" " + other)) in (1, own_length, 1 if rank else longest)
            and not lexicon.is_offensive(other)
        ]
        if options:
            words, likenesses = zip(*options, strict=True)
            fits = self._fits(index, index + 1, words)
            # A word that fits so badly is not worth the pass that the writer's own would take.
            if chance >= _WORTH_A_PASS or max(fits) > _LEAST_FIT:
                yield from zip(words, softmax(np.add(fits, likenesses)).tolist(), likenesses, strict=True)

    def _opinion(self, edit: Edit, likeness: float) -> Opinion:
        texts = (edit.text, edit.old_text(self._sentence))
        new_fit, old_fit = (self._fits(edit.first, edit.end, [text])[0] if text else None for text in texts)
        return Opinion(new_fit, old_fit, likeness, *map(load_lexicon().zipf, texts))

    def _fits(self, first: int, end: int, texts: Sequence[str]) -> list[float]:
        before = "".join(self._words[max(first - self._reach, 0) : first]).lstrip()
        after = "".join(self._words[end : end + self._reach])
        is_mark = texts[0] in MARKS
        if first == end and texts[0] == "-":
            after = after.lstrip()
        elif first == end == 0:
            after = " " + lowered(self._words[0].lstrip()) + after[len(self._words[0]) :]
        if first == 0 and self._sentence.text[0].isupper():
            texts = [text[0].upper() + text[1:] for text in texts]
        following = after.lstrip()
        texts = [fitting_article(text, following) if text in ("a", "A") else text for text in texts]
        space = " " * (not is_mark and first > 0 and (first == end or self._words[first].startswith(" ")))
        return self._lm.log_probabilities(before + space, texts, after, quick=True)
