"""Turns marked text into the tagger's labels, sentence by sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import jellyfish
from rapidfuzz.distance import OSA, Postfix, Prefix

from corrigo.english import sentences
from corrigo.english.grammar.operations import SWAPS, WORD_INDEX, Gap, Operation, rewrite
from corrigo.english.tokens import tokenize
from corrigo.sentence import Kind, Sentence, Token
from training.tagger.marked import Marked, right_text, wrong_text

IGNORED = -100
_ANY_OTHER_WORD = WORD_INDEX[""]
_HAVE_OWN_LABELS = frozenset("am is are was were be been being".split())
_PARTICIPLE_CUES = frozenset(
    "have has had having haven't hasn't hadn't i've we've you've they've am is are was were be been being "
    "isn't aren't wasn't weren't get got gets it's i'm".split()
)
_INFINITIVE_CUES = frozenset("to i you we they who can will would could should must may might not".split())


@dataclass
class Label:
    operation: int = Operation.KEEP
    replacement: int = IGNORED
    gap: int = Gap.KEEP
    insertion: int = IGNORED

    @property
    def is_error(self) -> bool:
        return self.operation > 0 or self.gap > 0


def labelled_sentences(marked: Marked) -> Iterator[tuple[Sentence, list[Label]]]:
    paragraph = sentences.split(wrong_text(marked))
    old, new = tokenize(paragraph.text), tokenize(right_text(marked))
    # One more label takes an insertion at the very end, which is dropped: a fragment needs no full stop.
    labels = [Label() for _ in range(len(old) + 1)]
    for a, b, c, d in differences(marked, old, new):
        context = [token.text.lower() for token in new[max(c - 3, 0) : c]]
        _label_difference(old[a:b], new[c:d], labels[a : b + 1], context)
    first = 0
    for sentence in paragraph.sentences:
        own = labels[first : first + len(sentence.tokens)]
        first += len(own)
        _ignore_joins_of_sentences(sentence, own)
        yield sentence, own


def differences(
    marked: Marked, old: Sequence[Token], new: Sequence[Token]
) -> Iterator[tuple[int, int, int, int]]:
    """The ranges of wrong and of right tokens that lie between unchanged tokens."""
    moved: dict[int, int] = {}
    wrong_offset = right_offset = 0
    for typed, meant in marked:
        if typed == meant:
            moved.update({wrong_offset + i: right_offset + i for i in range(len(typed))})
        wrong_offset, right_offset = wrong_offset + len(typed), right_offset + len(meant)
    new_index = {(token.start, token.text): index for index, token in enumerate(new)}
    twins = [(i, new_index.get((moved.get(t.start, -1), t.text))) for i, t in enumerate(old)]
    a = c = 0
    for b, d in [*twins, (len(old), len(new))]:
        if d is not None:
            # A mark may take in words that stay as they are.
            wrong, right = [t.text for t in old[a:b]], [t.text for t in new[c:d]]
            head = Prefix.similarity(wrong, right)
            tail = Postfix.similarity(wrong[head:], right[head:])
            if wrong != right:
                yield a + head, b - tail, c + head, d - tail
            a, c = b + 1, d + 1


def _label_difference(
    old: Sequence[Token], new: Sequence[Token], labels: list[Label], context: list[str]
) -> None:
    wrong, right = [token.text for token in old], [token.text for token in new]
    if wrong and right and _label_regrouping(wrong, right, labels):
        return
    steps = _align(tuple(wrong), tuple(right))
    index, after_stop = 0, False
    for before, after in steps:
        label = labels[index]
        if before is None:
            assert after is not None
            first_insertion = label.gap == Gap.KEEP
            label.gap, label.insertion = Gap.INSERT, _word(after) if first_insertion else _ANY_OTHER_WORD
        elif after is None:
            label.operation = Operation.DELETE
        elif before != after and not (
            before.lower() == after.lower() and _is_implied(index, steps, after_stop)
        ):
            label.operation, label.replacement = _substitution(before, after, context)
            if old[index].kind in (Kind.OPAQUE, Kind.NUMBER):
                label.operation = IGNORED
        index += before is not None
        after_stop = after in (".", "?")
    unknown = sum(_ANY_OTHER_WORD in (label.replacement, label.insertion) for label in labels)
    if unknown and wrong and sum(before != after for before, after in steps) > 1:
        # Half of a rewrite, applied alone, would break the sentence.
        for label in labels:
            label.gap, label.insertion = Gap.KEEP, IGNORED
        for label in labels[:-1]:
            label.operation, label.replacement = Operation.REPHRASE, IGNORED


def _is_implied(index: int, steps: Sequence[tuple[str | None, str | None]], after_stop: bool) -> bool:
    """A new full stop, or an edit to the first word, brings its change of capital with it."""
    return after_stop or (index <= 1 and None in steps[0] and len(steps) == 2 and steps[0][1] != ",")


def _label_regrouping(wrong: list[str], right: list[str], labels: list[Label]) -> bool:
    old, new = [word.lower() for word in wrong], [word.lower() for word in right]
    if len(old) == 1 and rewrite(Operation.PLURAL_POSSESSIVE, old[0]) == "".join(new) and len(new) == 2:
        labels[0].operation = Operation.PLURAL_POSSESSIVE
    elif len(old) == 1 and len(new) == 2 and old[0] == "".join(new):
        labels[0].operation = Operation.SPLIT
    elif len(new) == 1 < len(old) and new[0] == "".join(old).replace("-", ""):
        for label in labels[1:-1]:
            label.gap = Gap.JOIN
    elif old != new and sorted(old) == sorted(new):
        swaps = [op for op, (a, b) in SWAPS.items() if a + b == len(old) and old[a:] + old[:a] == new]
        labels[0].operation = swaps[0] if swaps else Operation.REPHRASE
    else:
        return False
    return True


@cache
def _align(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[tuple[str | None, str | None], ...]:
    if not old or not new:
        return (*((word, None) for word in old), *((None, word) for word in new))
    options = [
        ((old[0], new[0]), *_align(old[1:], new[1:])),
        ((old[0], None), *_align(old[1:], new)),
        ((None, new[0]), *_align(old, new[1:])),
    ]
    return min(options, key=lambda steps: sum(_cost(*step) for step in steps))


def _cost(before: str | None, after: str | None) -> float:
    if before is None or after is None:
        return 1
    if before[0].isalnum() != after[0].isalnum():
        return 1.95
    return (before != after) * (0.5 + 1.3 * OSA.normalized_distance(before.lower(), after.lower()))


def _word(word: str) -> int:
    # One label serves both forms of the article, since the next word's sound settles the choice.
    return WORD_INDEX.get("a" if word.lower() == "an" else word.lower(), _ANY_OTHER_WORD)


def _substitution(before: str, after: str, context: list[str]) -> tuple[int, int]:
    old, new = before.lower(), after.lower()
    if old == new:
        operations = [op for op in (Operation.CAPITALISE, Operation.LOWER) if rewrite(op, before) == after]
        return (operations[0] if operations else IGNORED), IGNORED
    if {old, new} == {"a", "an"}:
        return IGNORED, IGNORED
    both_listed = old in WORD_INDEX and new in WORD_INDEX
    if new not in _HAVE_OWN_LABELS and not (both_listed and "'" in old + new):
        for operation in _likeliest_first(context):
            if rewrite(operation, old) == new:
                return operation, IGNORED
    if not both_listed and old[0].isalpha() and new[0].isalpha():
        if Prefix.similarity(old, new) >= max(4, min(len(old), len(new)) - 3) and OSA.distance(old, new) > 1:
            return Operation.DERIVE, IGNORED
        distance = OSA.distance(old, new)
        if distance <= 1 + (len(new) > 4) or (
            distance <= 3 and jellyfish.metaphone(old) == jellyfish.metaphone(new)
        ):
            return Operation.SLIP, IGNORED
    return Operation.REPLACE, _word(new)


def _likeliest_first(context: list[str]) -> list[Operation]:
    """Several operations can give one word. Any is right, but a steady choice is easier to learn."""
    names = ["NN", "VB", "NNS", "VBZ", "VBD", "VBN", "VBG", "POSSESSIVE", "DROP_APOSTROPHE"]
    previous = context[-1] if context else ""
    if previous in _INFINITIVE_CUES:
        names.insert(0, "VB")
    if previous in ("he", "she", "it", "who", "which", "that", "this"):
        names.insert(0, "VBZ")
    if _PARTICIPLE_CUES.intersection(context[-2:]):
        names.insert(0, "VBN")
    return [Operation[name] for name in names]


def _ignore_joins_of_sentences(sentence: Sentence, labels: list[Label]) -> None:
    """The tagger sees one sentence, so it cannot know that two should be one."""
    if labels[0].operation in (Operation.LOWER, Operation.CAPITALISE):
        labels[0].operation = Operation.KEEP
    if sentence.tokens[-1].text in ".!?" and labels[-1].replacement not in (WORD_INDEX["?"], WORD_INDEX["."]):
        labels[-1].operation, labels[-1].replacement = Operation.KEEP, IGNORED
