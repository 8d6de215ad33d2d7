"""Splits a normalised paragraph into sentences."""

from collections.abc import Iterator, Sequence
from itertools import chain

from corrigo.english.tokens import TITLES, tokenize
from corrigo.sentence import Kind, Paragraph, Sentence, Token

# The encoder's cost grows with the square of the length, and it has 512 positions.
_MOST_TOKENS = 120
_CLOSERS = frozenset("\"')]»")
_JOINERS = frozenset("and but or because which while when where although".split())
_AFTER_ABBREVIATION = frozenset(
    "A After All An And As At But For He However I If In It Its On Our She So Some That The Their Then There "
    "These They This Those We What When While You Your".split()
)


def split(text: str, fragment: bool = False) -> Paragraph:
    sentences, offsets = [], []
    for whole in _sentences(tokenize(text)):
        for tokens in _clauses(whole):
            start = tokens[0].start
            moved = (
                [Token(t.text, t.start - start, t.end - start, t.kind) for t in tokens] if start else tokens
            )
            sentences.append(
                Sentence(text[start : tokens[-1].end], fragment or tokens is not whole, tuple(moved))
            )
            offsets.append(start)
    return Paragraph(text, tuple(sentences), tuple(offsets))


def as_sentence(text: str, fragment: bool = False) -> Sentence:
    """Take `text` as one sentence, wherever its full stops are."""
    return Sentence(text, fragment, tuple(tokenize(text)))


def _sentences(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    first = last_stop = 0
    for index, token in enumerate(tokens[:-1]):
        if token.kind is Kind.WORD:
            last_stop = index
            continue
        if not (token.text in _CLOSERS and index and token.start == tokens[index - 1].end):
            last_stop = index
        following = tokens[index + 1]
        if following.start > token.end and _ends_sentence(tokens, last_stop, following, last_stop < index):
            yield tokens[first : index + 1]
            first = index + 1
    if tokens:
        yield tokens[first:]


def _ends_sentence(tokens: Sequence[Token], index: int, following: Token, quoted: bool) -> bool:
    stop = tokens[index]
    if stop.kind is Kind.ABBREVIATION:
        is_initial = len(stop.text) == 2
        return (
            following.text in _AFTER_ABBREVIATION and not is_initial and stop.text[:-1].lower() not in TITLES
        )
    if stop.kind is not Kind.MARK or stop.text[0] not in ".!?…" or following.text[0] in ",;:.!?)":
        return False
    if not following.text[0].islower():
        return True
    # Before a small letter, only a stop that plainly follows a whole word ends the sentence.
    before = tokens[index - 1]
    is_whole_word = before.kind is Kind.WORD and any(letter in "aeiouy" for letter in before.text[-5:])
    return stop.text in (".", "?") and not quoted and is_whole_word


def _clauses(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Cut an overlong sentence, after a comma or a like mark, or else before a conjunction."""
    first = 0
    while len(tokens) - first > _MOST_TOKENS:
        limit = first + _MOST_TOKENS
        places = range(limit, limit - _MOST_TOKENS // 2, -1)
        pauses = (i for i in places if tokens[i - 1].text in ",;:")
        joints = (i for i in places if tokens[i].text in _JOINERS and tokens[i - 1].text not in _JOINERS)
        cut = next(chain(pauses, joints), limit)
        yield tokens[first:cut]
        first = cut
    yield tokens[first:] if first else tokens
