"""Carries a finding from a block's text to the source, with only the fixes that leave the markup whole."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

import regex

from corrigo.finding import Category, Finding
from corrigo.prose import OPAQUE, Block

Escapes = Mapping[
    str, str | None
]  # How to write a character that the format reserves; None if there is no way.

_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_ONE_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_APOSTROPHE = re.compile(r"(?<=\w)'")
_MARGIN = 2  # A deletion may move one character out of its finding, and the next is its neighbour.
_LONGEST_ALIGNED = 300  # Aligning takes quadratic time, and a longer finding is about data.

# What may stand beside markup, as one character each: the edge of the block, a space, a letter or an opaque
# word, closing punctuation, any other mark, and dropped markup.
_EDGE, _SPACE, _WORD, _CLOSER, _MARK, _MARKUP = "| w,(*"


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(eq=False, slots=True)
class _Piece:
    """A character of the prose, the markup between two of them, or an edge of the block."""

    kind: str
    source: str = ""
    fixed: bool = False

    @property
    def is_wrap(self) -> bool:
        return self.kind == _SPACE and ("\n" in self.source or "\r" in self.source)


def to_source(finding: Finding, block: Block, source: str, escapes: Escapes, curly: bool) -> Finding | None:
    """The finding with the source's offsets, or None if it is about markup. `curly` is for apostrophes."""
    old = block.text[finding.start : finding.end]
    start, end = block.character(finding.start).start, block.character(finding.end - 1).end
    if not old.strip(OPAQUE) and not finding.replacements:
        return None
    is_word = old.isalpha() and _LETTERS.fullmatch(source, start, end)
    is_far_from_markup = block.is_verbatim(finding.start - _MARGIN, finding.end + _MARGIN) and (
        source[start:end] == old
    )
    edits = []
    for new in finding.replacements:
        is_plain = OPAQUE not in new and not any(character in escapes for character in new)
        if (is_word and _ONE_WORD.fullmatch(new)) or (is_far_from_markup and is_plain and "'" not in old):
            edit: _Edit | None = _Edit(start, end, _APOSTROPHE.sub("’", new) if curly else new)
        elif len(old) <= _LONGEST_ALIGNED:
            edit = _Window(block, finding, source, escapes, curly).rewrite(new)
        else:
            edit = None
        if edit and (block.growth is None or len(edit.text) - (edit.end - edit.start) in block.growth):
            edits.append(edit)
        elif not edits:
            # A worse fix must not take the place of the best.
            if OPAQUE in old or finding.category is Category.SPACING:
                return None
            return replace(finding, start=start, end=end, replacements=(), certain=False)
    start, end = min([start, *(edit.start for edit in edits)]), max([end, *(edit.end for edit in edits)])
    fixes = dict.fromkeys(source[start : edit.start] + edit.text + source[edit.end : end] for edit in edits)
    return replace(finding, start=start, end=end, replacements=tuple(fixes))


class _Window:
    """The source of a finding and a little more, cut into pieces."""

    def __init__(self, block: Block, finding: Finding, source: str, escapes: Escapes, curly: bool) -> None:
        first, last = max(finding.start - _MARGIN, 0), min(finding.end + _MARGIN, len(block.text))
        self._escapes, self._curly = escapes, curly
        self._text = block.text[first:last]
        self._found = finding.start - first, finding.end - first
        self._start = position = block.character(first).start
        self._pieces = [_Piece(_EDGE)] if first == 0 else []
        self._indexes = []  # Of the piece of each character.
        for character, start, end, fixed in map(block.character, range(first, last)):
            if position < start:
                self._pieces.append(_Piece(_MARKUP, source[position:start], fixed=True))
            self._indexes.append(len(self._pieces))
            self._pieces.append(_Piece(_kind(character), source[max(start, position) : end], fixed))
            position = end
        self._indexes.append(len(self._pieces))
        if last == len(block.text):
            self._pieces.append(_Piece(_EDGE))

    def rewrite(self, new: str) -> _Edit | None:
        """The safest edit of the source that makes the finding's text read `new`."""
        results = (self._apply(edits) for edits in self._alignments(new))
        safe = [pieces for pieces in results if pieces and _keeps_markup(self._pieces, pieces)]
        if not safe:
            return None
        old, pieces = self._pieces, max(safe, key=lambda pieces: sum(piece.is_wrap for piece in pieces))
        head = _shared(old, pieces)
        tail = _shared(old[head:][::-1], pieces[head:][::-1])
        start = self._start + len(_joined(old[:head]))
        end = start + len(_joined(old[head : len(old) - tail]))
        return _Edit(start, end, _joined(pieces[head : len(pieces) - tail]))

    def _alignments(self, new: str) -> Iterator[list[_Edit]]:
        """The ways to edit the text. Of "the the", either word can go, with the space on either side."""
        text, (first, last) = self._text, self._found
        yield list(_differences(text[first:last], new, first))
        old_words, new_words = text[first:last].split(" "), new.split(" ")
        if len(old_words) == len(new_words) > 1:
            # Words that trade places leave the line break and the markup between them where they are.
            starts = accumulate((len(word) + 1 for word in old_words), initial=first)
            yield [
                edit
                for triple in zip(old_words, new_words, starts, strict=False)
                for edit in _differences(*triple)
            ]
        wanted, length = text[:first] + new + text[last:], last - first - len(new)
        ends = range(min(last + 1, len(text)), max(first - 1, 0) + length - 1, -1)
        for end in ends if length > 1 else ():
            start = end - length
            at_space = " " in (text[start], text[end - 1])
            if at_space and text[:start] + text[end:] == wanted:
                yield [_Edit(start, end, "")]

    def _apply(self, edits: Sequence[_Edit]) -> list[_Piece] | None:
        pieces = list(self._pieces)
        for start, end, text in reversed(edits):
            if self._curly:
                text = _APOSTROPHE.sub("’", self._text[:start][-1:] + text)[bool(start) :]
            written = [self._escapes.get(character, character) for character in text]
            if OPAQUE in text or None in written:
                return None
            index = self._indexes[start]
            for deleted in reversed(self._indexes[start:end]):
                if pieces.pop(deleted).fixed:
                    return None
            if start == end and self._pieces[index].fixed and not self._pieces[index].source:
                return None  # Inside a ligature.
            if start == end and self._pieces[index - 1].kind == _MARKUP:
                # Letters join their word. Punctuation and whole words stay outside emphasis and links.
                opens = self._pieces[index].kind in (_WORD, _MARK)
                index -= text[-1] == " " if opens else text[0].isalnum()
            pieces[index:index] = [_Piece(_kind(c), w or "") for c, w in zip(text, written, strict=True)]
        return pieces


def _differences(old: str, new: str, origin: int, by_word: bool = True) -> Iterator[_Edit]:
    """Whole words are matched first, and then the letters of the words that differ."""
    before, after = (_TOKEN.findall(text) if by_word else list(text) for text in (old, new))
    starts = [origin, *(origin + length for length in accumulate(map(len, before)))]
    for operation, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        text = "".join(after[k:m])
        if operation == "replace" and by_word:
            yield from _differences("".join(before[i:j]), text, starts[i], by_word=False)
        elif operation != "equal":
            yield _Edit(starts[i], starts[j], text)


def _keeps_markup(old: Sequence[_Piece], new: Sequence[_Piece]) -> bool:
    """Whether all markup has neighbours that leave its meaning as it was."""
    were = _neighbours(old)
    for piece, (left, right) in _neighbours(new).items():
        if piece not in were:
            continue
        old_left, old_right = were[piece]
        if piece.kind == _EDGE or piece.is_wrap:
            # At the start of a line, anything but a letter may be a list's marker or the like.
            if right is not old_right and not (right.source[:1].isalpha() or _is_opaque(right)):
                return False
            if left is not old_left and left.kind in (_EDGE, _SPACE):
                return False
        elif piece.kind == _MARKUP or _is_opaque(piece):
            were_kinds, are_kinds = old_left.kind + old_right.kind, left.kind + right.kind
            if not _may_become(were_kinds, are_kinds, piece.kind == _MARKUP):
                return False
    return True


def _may_become(old: str, new: str, is_delimiter: bool) -> bool:
    """Each string has the kinds to the left and to the right of some markup."""
    ends, starts = (_SPACE, _CLOSER, _EDGE), (_SPACE, _EDGE)
    same_left, same_right = old[0] == new[0], old[1] == new[1]
    gains_space = old[0] == _CLOSER and new[0] == _SPACE
    if not is_delimiter:
        return (same_left or gains_space or {old[0], new[0]} == {*starts}) and (
            same_right or (old[1] in ends and new[1] in ends)
        )
    inside = (_WORD, _CLOSER, _MARK)
    closes = all(left in inside and right in ends for left, right in (tuple(old), tuple(new)))
    opens = all(left in starts and right in inside for left, right in (tuple(old), tuple(new)))
    return (same_right and (same_left or (gains_space and old[1] == _WORD))) or closes or opens


def _neighbours(pieces: Sequence[_Piece]) -> dict[_Piece, tuple[_Piece, _Piece]]:
    padded = [_BEYOND, *pieces, _BEYOND]
    return {piece: (padded[index], padded[index + 2]) for index, piece in enumerate(pieces)}


def _kind(character: str) -> str:
    if character.isalnum() or character == OPAQUE:
        return _WORD
    return _SPACE if character == " " else _CLOSER if character in ",.;:!?)'’" else _MARK


def _is_opaque(piece: _Piece) -> bool:
    return piece.fixed and piece.kind == _WORD


def _shared(old: Sequence[_Piece], new: Sequence[_Piece]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (one, other) in pairs if one is not other), min(len(old), len(new)))


def _joined(pieces: Sequence[_Piece]) -> str:
    return "".join(piece.source for piece in pieces)


_BEYOND = _Piece(_MARKUP)  # What lies outside the window, which no edit changes.
