"""Turns the tagger's probabilities into edits, with the masked LM's opinion of each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from corrigo.english.grammar.edit import Edit, fitting_article, lowered
from corrigo.english.grammar.operations import MARKS, SWAPS, WORDS, Gap, Operation, rewrite
from corrigo.english.grammar.reading import spaced_words
from corrigo.english.grammar.relatives import relatives
from corrigo.english.grammar.tagger import Tags, softmax
from corrigo.english.lexicon import load_lexicon
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.runtime import Floats
from corrigo.sentence import Kind, Sentence

Neighbours = Callable[[str], Sequence[tuple[str, float]]]

# Below these chances the masked LM is not asked, since it would not change the verdict.
_LEAST_EDIT = 0.12
_LEAST_SLIP = 0.03
_LEAST_ALTERNATIVE = 0.03
_MOST_ALIKE = 16
_CONTEXT_TOKENS = 14


@dataclass(frozen=True, slots=True)
class Proposal:
    edit: Edit
    chance: float  # The tagger's, of this edit.
    error_chance: float  # The tagger's, of any edit in this place.
    new_fit: float | None  # The masked LM's log probability of the new words, if it was asked.
    old_fit: float | None
    likeness: float  # log P(typed | meant) for a slip, else 0.


class Proposer:
    """Proposes edits for one sentence."""

    def __init__(self, sentence: Sentence, tags: Tags, lm: MaskedLM, neighbours: Neighbours) -> None:
        self._sentence, self._tags, self._lm, self._neighbours = sentence, tags, lm, neighbours
        self._words, self._lexicon = spaced_words(sentence.tokens), load_lexicon()

    def places(self, is_open: Callable[[int], bool]) -> Iterator[list[Proposal]]:
        """The rival proposals for each token or gap that looks wrong."""
        operations, gaps = self._tags.operation, self._tags.gap
        for index in np.flatnonzero(gaps[:, Gap.KEEP] < 1 - _LEAST_EDIT).tolist():
            if is_open(index) and (proposals := self._in_gap(index)):
                yield proposals
        for index in np.flatnonzero(operations[:, Operation.KEEP] < 1 - _LEAST_SLIP).tolist():
            if is_open(index) and (proposals := self._at_token(index)):
                yield proposals

    def _in_gap(self, index: int) -> list[Proposal]:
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
        if max(edits.values(), default=0) < _LEAST_EDIT:
            return []
        return self._with_fits(edits, 1 - chances[Gap.KEEP], {})

    def _can_insert(self, word: str, index: int) -> bool:
        before, after = self._sentence.tokens[index - 1], self._sentence.tokens[index]
        if word not in MARKS:
            return after.start > before.end or not index or after.text in ",.?!"
        is_closed = before.kind is not Kind.MARK or before.text in ")\"'%"
        is_plural = before.text.endswith("s")
        fits = {"-": Kind.MARK not in (before.kind, after.kind), "'": is_plural}.get(word, is_closed)
        return bool(index) and fits and after.start > before.end and after.text[0] not in ",.;:?!-–—"

    def _at_token(self, index: int) -> list[Proposal]:
        token, chances = self._sentence.tokens[index], self._tags.operation[index]
        # An unknown word is for the speller to judge.
        if not (token.text in MARKS or (token.kind is Kind.WORD and self._lexicon.knows(token.text.upper()))):
            return []
        by_text: dict[tuple[int, str], tuple[Edit, float]] = {}
        for edit, chance in sorted(self._named_edits(index), key=lambda pair: -pair[1]):
            known, total = by_text.get((edit.end, edit.text), (edit, 0.0))
            by_text[edit.end, edit.text] = known, total + chance
        edits, likeness = dict(by_text.values()), dict[str, float]()
        if token.kind is Kind.WORD:
            for operation, least in ((Operation.SLIP, _LEAST_SLIP), (Operation.DERIVE, _LEAST_EDIT)):
                if chances[operation] >= least:
                    for word, share, alike in self._alike(index, operation):
                        edit = next(
                            (e for e in edits if e.text == word), Edit(index, index + 1, word, operation)
                        )
                        edits[edit] = edits.get(edit, 0.0) + chances[operation] * share
                        likeness[word] = min(alike, likeness.get(word, 0.0))
        if not likeness and max(edits.values(), default=0) < _LEAST_EDIT:
            return []
        return self._with_fits(edits, 1 - chances[Operation.KEEP], likeness)

    def _named_edits(self, index: int) -> Iterator[tuple[Edit, float]]:
        """The edits that the tagger spells out in full."""
        tokens, chances = self._sentence.tokens, self._tags.operation[index]
        word = tokens[index].text
        for operation in map(Operation, np.flatnonzero(chances >= _LEAST_ALTERNATIVE)):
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
        known = [pair for pair in halves if all(map(self._lexicon.knows, pair))]
        best = max(known, key=lambda pair: min(map(self._lexicon.zipf, pair)), default=None)
        return " ".join(best) if best else None

    def _alike(self, index: int, operation: Operation) -> Iterator[tuple[str, float, float]]:
        """The tagger says only that a like word is meant, so the masked LM shares that chance out."""
        word = self._sentence.tokens[index].text
        word = word if index else lowered(word)
        if operation is Operation.SLIP:
            options = list(self._neighbours(word))
        else:
            options = [(other, 0.0) for other in relatives(word, self._lexicon)] if word.islower() else []
        # Each further length in pieces costs a pass.
        longest = max(2, len(self._lm.pieces(" " + word)))
        options = [pair for pair in options if len(self._lm.pieces(" " + pair[0])) <= longest]
        options = [pair for pair in options[:_MOST_ALIKE] if not self._lexicon.is_offensive(pair[0])]
        if options:
            words, likeness = zip(*options, strict=True)
            scores = np.add(self._fits(index, index + 1, words), likeness)
            yield from zip(words, softmax(scores).tolist(), likeness, strict=True)

    def _with_fits(
        self, edits: dict[Edit, float], error_chance: float, likeness: dict[str, float]
    ) -> list[Proposal]:
        least = min(_LEAST_ALTERNATIVE, max(edits.values()))
        return [
            Proposal(
                edit, float(chance), float(error_chance), *self._opinion(edit), likeness.get(edit.text, 0.0)
            )
            for edit, chance in edits.items()
            if chance >= least
        ]

    def _opinion(self, edit: Edit) -> tuple[float | None, float | None]:
        old = edit.old_text(self._sentence)
        new_fit, old_fit = (
            self._fits(edit.first, edit.end, [text])[0] if text else None for text in (edit.text, old)
        )
        return new_fit, old_fit

    def _fits(self, first: int, end: int, texts: Sequence[str]) -> list[float]:
        before = "".join(self._words[max(first - _CONTEXT_TOKENS, 0) : first]).lstrip()
        after = "".join(self._words[end : end + _CONTEXT_TOKENS])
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
        return self._lm.log_probabilities(before + space, texts, after)


def _likeliest(shares: Floats) -> Iterator[tuple[str, float]]:
    for index in np.argsort(-shares)[:4].tolist():
        if word := WORDS[index]:
            yield ("I" + word[1:] if word.split("'")[0] == "i" else word), float(shares[index])
