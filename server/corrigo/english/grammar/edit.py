"""One change to a sentence's tokens, and the text that it gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from corrigo.english.articles import indefinite_article
from corrigo.english.grammar.operations import MARKS, Gap, Operation
from corrigo.english.lexicon import load_lexicon
from corrigo.sentence import Kind, Sentence


@dataclass(frozen=True, slots=True)
class Edit:
    """`text` takes the place of the tokens from `first` up to `end`. They are equal for an insertion."""

    first: int
    end: int
    text: str
    operation: Operation | Gap

    def old_text(self, sentence: Sentence) -> str:
        tokens = sentence.tokens[self.first : self.end]
        return sentence.text[tokens[0].start : tokens[-1].end] if tokens else ""


class Change(NamedTuple):
    start: int
    end: int
    text: str


def changes(edit: Edit, sentence: Sentence) -> Iterator[Change]:
    """Ways to make the edit, with the spaces, capitals and article it brings; the best underline first."""
    tokens, text = sentence.tokens, sentence.text
    before = tokens[edit.first - 1] if edit.first else None
    after = tokens[edit.end] if edit.end < len(tokens) else None
    old, new = edit.old_text(sentence), edit.text
    left, right = before.text if before else "", after.text if after else ""
    left_end = before.end if before else 0
    right_start = after.start if after else len(text)
    space_before = text[left_end : tokens[edit.first].start]
    space_after = text[tokens[edit.end - 1].end : right_start] if old else " "

    if new in MARKS:
        space_before = ""
        space_after = "" if new == "-" else space_after or " " * right[:1].isalnum()
        right = _capitalised(right) if new in ".?" and after and after.kind is Kind.WORD else right
    elif not new:
        joins_words = left[-1:].isalnum() and right[:1].isalnum()
        if old in MARKS or not space_after:
            space_before, space_after = "", space_after or " " * joins_words
        else:
            space_after = ""
    elif not old and before and not space_before:
        space_before, space_after = " ", ""
    if _opens_sentence(edit, sentence) and not new.isupper():
        new, right = (_capitalised(new), right) if new else ("", _capitalised(right))
        right = right if old else lowered(right)
    if new.lower() in ("a", "an"):
        new = fitting_article(new, right)
    elif left.lower() in ("a", "an") and (new or right)[:1].isalpha() and left != "A":
        left = fitting_article(left, new or right)

    middle = Change(left_end, right_start, space_before + new + space_after)
    with_left = Change(before.start, middle.end, left + middle.text) if before else middle
    with_right = Change(middle.start, after.end, middle.text + right) if after else middle
    needs_left, needs_right = bool(before and left != before.text), bool(after and right != after.text)
    if (
        before
        and after
        and ((needs_left and needs_right) or new == "-" or (needs_right and new in ".?" and new))
    ):
        options = [Change(before.start, after.end, left + with_right.text)]
        options += [with_right] * (not needs_left) + [with_left] * (new == "-")
    elif needs_left or needs_right:
        options = [with_left if needs_left else with_right]
    elif old:
        options = [middle]
    else:
        options = [with_left, with_right] if new in MARKS else [with_right, with_left]
    for option in options:
        if text[option.start : option.end].strip():
            yield _without_kept_spaces(option, text)


def lowered(word: str) -> str:
    """The word as it is written away from the start of a sentence."""
    lower = word.lower()
    is_common = word.istitle() or "'" in word
    return lower if is_common and lower.split("'")[0] != "i" and load_lexicon().knows(lower) else word


def _opens_sentence(edit: Edit, sentence: Sentence) -> bool:
    first = sentence.tokens[edit.first]
    is_first_word = all(token.kind is Kind.MARK for token in sentence.tokens[: edit.first])
    return is_first_word and first.text[0].isupper() and edit.text not in MARKS


def _capitalised(word: str) -> str:
    return word[0].upper() + word[1:] if word.split(" ")[0].islower() else word


def fitting_article(article: str, word: str) -> str:
    fitting = indefinite_article(word) or article.lower()
    return fitting.capitalize() if article[0].isupper() else fitting


def _without_kept_spaces(change: Change, text: str) -> Change:
    start, end, new = change
    while new.startswith(" ") and text[start] == " ":
        start, new = start + 1, new[1:]
    while new.endswith(" ") and text[end - 1] == " ":
        end, new = end - 1, new[:-1]
    return Change(start, end, new)
