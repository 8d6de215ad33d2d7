"""One source, read into sentences, and the way back from their findings to the source."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from corrigo import formats
from corrigo.english.language import Analysis, English
from corrigo.errors import InputError
from corrigo.finding import Category, Finding
from corrigo.formats.fixes import to_source
from corrigo.prose import Block
from corrigo.remembering import remembering
from corrigo.sentence import Kind, Paragraph, Sentence
from corrigo.settings import Settings
from corrigo.suppression import Suppression

MAX_CHARACTERS = 5_000_000

_ENTRY_COST = 40  # What a cached paragraph weighs beyond its text, in characters.
_PLAIN_MISSPELLING = 0.93
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_STRAIGHT_APOSTROPHE, _CURLY_APOSTROPHE = (re.compile(rf"{mark}(?<=\w{mark})[a-z]") for mark in "'’")


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Split:
    paragraph: Paragraph
    words: tuple[str, ...]


Splitter = Callable[[str, bool], Split]


class Document:
    def __init__(self, source: str, format: str, language: English, split: Splitter) -> None:
        if len(source) > MAX_CHARACTERS:
            raise InputError(f"the text has {len(source):,} characters and the limit is {MAX_CHARACTERS:,}")
        self._source, self._format, self._language = source, format, language
        self.reading = formats.scan(source, format)
        self._blocks, directives, self._identifiers, _ = self.reading
        self._suppression = Suppression(source, directives)
        self._split = [split(block.text, block.fragment) for block in self._blocks]
        self._paragraphs = [each.paragraph for each in self._split]

    def sentences_nearest(self, offset: int) -> list[Sentence]:
        """Each distinct sentence, those of the blocks nearest to `offset` first."""
        if self._suppression.silences_everything:
            return []
        distances = [max(block.start - offset, offset - block.end) for block in self._blocks]
        order = sorted(range(len(distances)), key=distances.__getitem__)
        return list(dict.fromkeys(s for index in order for s in self._paragraphs[index].sentences))

    def findings(self, analyses: Mapping[Sentence, Analysis], settings: Settings) -> list[Finding]:
        if self._suppression.silences_everything:
            return []
        judged = self._language.judge(self._paragraphs, analyses, settings)
        located = (
            finding
            for block, findings in zip(self._blocks, judged, strict=True)
            if findings
            for finding in self._locate(block, findings)
        )
        return list(_disjoint(located))

    def sentence_spans(self) -> list[tuple[int, int]]:
        return sorted(
            (block.character(offset).start, block.character(offset + len(sentence.text) - 1).end)
            for block, paragraph in zip(self._blocks, self._paragraphs, strict=True)
            for sentence, offset in zip(paragraph.sentences, paragraph.offsets, strict=True)
        )

    def around(self, offset: int) -> tuple[str, str] | None:
        """The normalised paragraph before and after a cursor; None if the cursor is in code or markup."""
        if self._source[offset - 1 : offset].isalpha() and (found := _find(self._blocks, offset - 1)):
            block, index = found
            return block.text[: index + 1], block.text[index + 1 :]
        # Elsewhere, the cursor is in prose if a letter typed there would be.
        typed = f"{self._source[:offset]}x{self._source[offset:]}"
        if found := _find(formats.read(typed, self._format), offset):
            block, index = found
            return block.text[:index], block.text[index + 1 :]
        return None

    def word_counts(self) -> Mapping[str, int]:
        """How often each word of the prose occurs, in its own case."""
        return Counter(chain.from_iterable(each.words for each in self._split))

    def apostrophe_at(self, offset: int) -> str:
        """The kind of apostrophe that the writer uses around `offset`."""
        return "’" if self._is_curly(max(offset - 500, 0), offset + 500) else "'"

    def _locate(self, block: Block, findings: Iterable[Finding]) -> Iterator[Finding]:
        escapes, curly = formats.escapes(self._format), self._is_curly(block.start, block.end)
        for finding in findings:
            word = block.text[finding.start : finding.end]
            if finding.category is Category.SPELLING and self._is_name(word, finding.confidence):
                continue
            located = to_source(finding, block, self._source, escapes, curly)
            if located and not self._suppression.silences(located):
                yield located

    def _is_name(self, word: str, confidence: float) -> bool:
        """A word that the document's code or links use too is meant, unless it is a plain misspelling."""
        return word in self._identifiers or (confidence < _PLAIN_MISSPELLING and word in self._code_words)

    @cached_property
    def _code_words(self) -> Counter[str]:
        words = _LETTERS.findall(self._source.replace("’", "'"))
        return Counter(words) - Counter(self.word_counts())

    def _is_curly(self, start: int, end: int) -> bool:
        """Whether the writer uses curly apostrophes in this stretch or, failing any, in the whole source."""
        return (_curly_majority(self._source, start, end) or self._curly_majority) > 0

    @cached_property
    def _curly_majority(self) -> int:
        return _curly_majority(self._source, 0, len(self._source))


def caching_splitter(characters: int) -> Splitter:
    """One that remembers the latest paragraphs, up to so many characters, and those of living documents."""
    return remembering(_split, characters, lambda split: len(split.paragraph.text) + _ENTRY_COST)


def _split(text: str, fragment: bool) -> Split:
    paragraph = English.split(text, fragment)
    words = [t.text for s in paragraph.sentences for t in s.tokens if t.kind is Kind.WORD]
    return Split(paragraph, tuple(words))


def _find(blocks: Iterable[Block], position: int) -> tuple[Block, int] | None:
    """The block and the offset in it of the source's character at `position`."""
    for block in blocks:
        if block.start <= position < block.end and (offset := block.offset_of(position)) is not None:
            return block, offset
    return None


def _curly_majority(source: str, start: int, end: int) -> int:
    """Only apostrophes inside words count: the others may be the quotes of code."""
    return len(_CURLY_APOSTROPHE.findall(source, start, end)) - len(
        _STRAIGHT_APOSTROPHE.findall(source, start, end)
    )


def _disjoint(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Blocks can nest, as a footnote does, so findings of different blocks can overlap."""
    end = 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        if finding.start >= end:
            end = finding.end
            yield finding
