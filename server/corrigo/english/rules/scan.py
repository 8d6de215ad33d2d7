"""A sentence as patterns see it: each token with the set of keys that it answers to.

A key is spelt as in a pattern: "went", "~go", "<VBD?>", ":lower". Most of matching is thus set arithmetic.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

from corrigo.english import parts_of_speech
from corrigo.english.inflection import TAGS, lemmas, tags_of
from corrigo.sentence import Kind, Sentence, Token

# Each class of token, with a guess at how many in a thousand tokens belong to it.
CLASSES = {
    ":any": 1000,
    ":word": 850,
    ":lower": 700,
    ":title": 100,
    ":upper": 20,
    ":name": 60,
    ":first": 60,
    ":number": 15,
    ":abbreviation": 3,
    ":code": 10,
    ":mark": 130,
    ":glued": 140,
    ":gap": 1,
    ":column": 1,
    ":repeat": 1,
    ":start": 50,
    ":end": 50,
    ":complete": 45,
}
_KINDS = {
    Kind.WORD: ":word",
    Kind.ABBREVIATION: ":abbreviation",
    Kind.NUMBER: ":number",
    Kind.OPAQUE: ":code",
    Kind.MARK: ":mark",
}
_FORMS = {tag: f"<{tag}?>" for tag in TAGS}
_OPENERS = frozenset("\"'([—")


class Scan:
    """Position 0 is the start of the sentence and the last is its end. Both hold an empty token."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        end = len(sentence.text)
        self.tokens = (Token("", 0, 0, Kind.MARK), *sentence.tokens, Token("", end, end, Kind.MARK))
        is_complete = not sentence.fragment and sentence.text.rstrip("\"')").endswith((".", "!", "?"))
        self.is_shouted = sentence.text.isupper() and len(sentence.tokens) > 2
        self.keys = [
            frozenset((":start", ":complete") if is_complete else (":start",)),
            *self._keys_of_tokens(),
            frozenset((":end",)),
        ]
        self._tags: dict[int, str] = {}

    def tag(self, position: int) -> str:
        if position not in self._tags:
            is_token = self.tokens[position].text
            self._tags[position] = parts_of_speech.tag(self.sentence.tokens, position - 1) if is_token else ""
        return self._tags[position]

    def text(self, span: range) -> str:
        return self.sentence.text[self.tokens[span[0]].start : self.tokens[span[-1]].end] if span else ""

    def _keys_of_tokens(self) -> Iterator[frozenset[str]]:
        before, before_end = "", 0  # In lower case.
        for text, start, end, kind in self.sentence.tokens:
            lower, spaces = text.lower(), start - before_end if before else 1
            is_first = not before or before == ":" or (not spaces and before in _OPENERS)
            if self.is_shouted and text != "I":
                # Capitals everywhere say nothing, so rules see the sentence as it would be in small letters.
                text = lower if before else text.capitalize()
            yield _keys(text, kind, is_first, spaces, lower == before)
            before, before_end = lower, end


@lru_cache(8000)
def _keys(text: str, kind: Kind, is_first: bool, spaces: int, is_repeat: bool) -> frozenset[str]:
    keys = {":any", _KINDS[kind], text, text.lower()}
    is_word = kind is Kind.WORD
    if is_word:
        keys.update([f"~{lemma}" for lemma in lemmas(text)])
        keys.update(map(_FORMS.__getitem__, tags_of(text)))
    is_title = is_word and text[0].isupper() and not text[1:].isupper()
    classes = {
        ":lower": is_word and text.islower(),
        ":upper": is_word and text.isupper(),
        ":title": is_title,
        ":name": is_title and not is_first and not text.isupper() and not text.startswith("I'"),
        ":first": is_first,
        ":glued": spaces == 0,
        ":gap": spaces == 2,
        ":column": spaces > 2,
        ":repeat": is_repeat,
    }
    return frozenset([*keys, *compress(classes, classes.values())])
