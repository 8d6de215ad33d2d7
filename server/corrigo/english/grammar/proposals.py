"""Turns the tagger's probabilities into the edits that they stand for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corrigo.english.grammar.edit import Edit, lowered
from corrigo.english.grammar.operations import MARKS, SWAPS, WORDS, Gap, Operation, rewrite
from corrigo.english.grammar.tagger import Tags
from corrigo.english.lexicon import load_lexicon
from corrigo.models.runtime import Floats
from corrigo.sentence import Kind, Sentence

_COMMON_ZIPF = 4.7
_LEAST_EDIT = 0.12
LEAST_ALTERNATIVE = 0.03
# The masked LM finds the word for these, and is so good at slips that a faint suspicion is enough.
_LEAST_UNNAMED = {Operation.SLIP: 0.07, Operation.DERIVE: 0.2}
_LEAST_UNEXPLAINED = 0.3


class Place(NamedTuple):
    """A token or a gap that looks wrong, with the tagger's chances."""

    token: int
    error_chance: float
    edits: dict[Edit, float]
    unnamed: dict[Operation, float]  # A like word is meant, but the tagger does not say which.


class Proposer:
    """Proposes edits for one sentence."""

    def __init__(self, sentence: Sentence, tags: Tags) -> None:
        self._sentence, self._tags, self._lexicon = sentence, tags, load_lexicon()

    def places(self) -> Iterator[Place]:
        gaps = np.flatnonzero(self._tags.gap[:, Gap.KEEP] < 1 - _LEAST_EDIT)
        tokens = np.flatnonzero(self._tags.operation[:, Operation.KEEP] < 1 - min(_LEAST_UNNAMED.values()))
        for place in (*map(self._in_gap, gaps.tolist()), *map(self._at_token, tokens.tolist())):
            if place.unnamed or max(place.edits.values(), default=0) >= _LEAST_EDIT:
                yield place._replace(
                    edits={e: float(c) for e, c in place.edits.items() if c >= LEAST_ALTERNATIVE}
                )

    def _in_gap(self, index: int) -> Place:
        tokens, chances = self._sentence.tokens, self._tags.gap[index]
        edits: dict[Edit, float] = {}
        for word, share in _likeliest(self._tags.insertion[index]):
            if self._can_insert(word, index):
                edits[Edit(index, index, word, Gap.INSERT)] = chances[Gap.INSERT] * share
        first = index - 1 - (index > 1 and tokens[index - 1].text == "-")
        if index and tokens[first].kind is tokens[index].kind is Kind.WORD:
            joined = tokens[first].text + tokens[index].text.lower()
            if self._lexicon.knows(joined):
                edits[Edit(first, index + 1, joined, Gap.JOIN)] = chances[Gap.JOIN]
        return Place(index, float(1 - chances[Gap.KEEP]), edits, {})

    def _can_insert(self, word: str, index: int) -> bool:
        before, after = self._sentence.tokens[index - 1], self._sentence.tokens[index]
        if word not in MARKS:
            return after.start > before.end or not index or after.text in ",.?!"
        is_closed = before.kind is not Kind.MARK or before.text in ")\"'%"
        is_plural = before.text.endswith("s")
        fits = {"-": Kind.MARK not in (before.kind, after.kind), "'": is_plural}.get(word, is_closed)
        return bool(index) and fits and after.start > before.end and after.text[0] not in ",.;:?!-–—"

    def _at_token(self, index: int) -> Place:
        token, chances = self._sentence.tokens[index], self._tags.operation[index]
        # An unknown word is for the speller to judge.
        is_word = token.kind is Kind.WORD and self._lexicon.knows(token.text.upper())
        named = self._named_edits(index) if is_word or token.text in MARKS else ()
        # Operations that give the same text pool their chances.
        by_text: dict[tuple[int, str], tuple[Edit, float]] = {}
        for edit, chance in sorted(named, key=lambda pair: -pair[1]):
            known, total = by_text.get((edit.end, edit.text), (edit, 0.0))
            by_text[edit.end, edit.text] = known, total + chance
        unnamed = {op: float(chances[op]) for op in _LEAST_UNNAMED}
        # A word that must go, with no clear successor, is often a slip: "of" for "or".
        unexplained = float(chances[Operation.REPLACE] * (1 - self._tags.replacement[index, :-1].max()))
        if unexplained >= _LEAST_UNEXPLAINED:
            unnamed[Operation.SLIP] += unexplained / 2
        unnamed = {op: chance for op, chance in unnamed.items() if is_word and chance >= _LEAST_UNNAMED[op]}
        return Place(index, float(1 - chances[Operation.KEEP]), dict(by_text.values()), unnamed)

    def _named_edits(self, index: int) -> Iterator[tuple[Edit, float]]:
        """The edits that the tagger spells out in full."""
        tokens, chances = self._sentence.tokens, self._tags.operation[index]
        word = tokens[index].text
        for operation in map(Operation, np.flatnonzero(chances >= LEAST_ALTERNATIVE).tolist()):
            chance = float(chances[operation])
            if operation is Operation.DELETE:
                yield Edit(index, index + 1, "", operation), chance
            elif operation is Operation.REPLACE:
                for other, share in _likeliest(self._tags.replacement[index]):
                    is_same = other.lower() == word.lower() or (other, word.lower()) == ("a", "an")
                    if not is_same and (other in MARKS) == (word in MARKS):
                        yield Edit(index, index + 1, other, operation), chance * share
            elif operation in SWAPS:
                ahead, behind = SWAPS[operation]
                group = tokens[index : index + ahead + behind]
                if len(group) == ahead + behind and all(token.kind is Kind.WORD for token in group):
                    words = [word if index else lowered(word), *(token.text for token in group[1:])]
                    yield (
                        Edit(index, index + len(group), " ".join(words[ahead:] + words[:ahead]), operation),
                        chance,
                    )
            elif word not in MARKS and (text := self._rewritten(operation, index)):
                yield Edit(index, index + 1, text, operation), chance

    def _rewritten(self, operation: Operation, index: int) -> str | None:
        token = self._sentence.tokens[index]
        word = token.text
        if operation is not Operation.SPLIT:
            text = rewrite(operation, word)
            has_apostrophe = self._sentence.text.startswith("'", token.end)
            # "Hewings" may be the name itself, so its stem has to be a word.
            is_sound = text and not has_apostrophe and self._lexicon.knows(text.removesuffix("'"))
            return text if is_sound else None
        halves = [(word[:cut], word[cut:]) for cut in range(1, len(word) - 1)]
        known = [pair for pair in halves if min(map(self._lexicon.zipf, pair)) > _COMMON_ZIPF]
        best = max(known, key=lambda pair: min(map(self._lexicon.zipf, pair)), default=None)
        return " ".join(best) if best else None


def _likeliest(shares: Floats) -> Iterator[tuple[str, float]]:
    for index in np.argsort(-shares)[:4].tolist():
        if word := WORDS[index]:
            yield ("I" + word[1:] if word.split("'")[0] == "i" else word), float(shares[index])
