"""Runs the speller, the pattern rules and the tagger, and makes one consistent set of their findings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeVar
from weakref import WeakKeyDictionary

from corrigo.english.grammar.confidence import in_paragraph
from corrigo.english.grammar.corrector import Corrector
from corrigo.english.grammar.edit import Change
from corrigo.english.grammar.tagger import Tagger
from corrigo.english.rules import RuleBook, load_rule_book
from corrigo.english.spelling import Speller, Suspect, is_foreign, own_words
from corrigo.finding import Category, Finding
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore
from corrigo.sentence import Paragraph, Sentence
from corrigo.settings import Settings

Span = TypeVar("Span", Change, Finding)
_NO_ERRORS = (Category.STYLE, Category.SPACING)  # They say nothing of the writer's grammar.
_SURE_PATTERN = 0.8  # The least confidence of a pattern rule at low sensitivity.


class Models(NamedTuple):
    lm: MaskedLM
    corrector: Corrector

    @classmethod
    def load(cls, store: ModelStore, speller: Speller) -> Self:
        lm = MaskedLM(store)
        return cls(lm, Corrector(Tagger(store), lm, speller.neighbours))


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Analysis:
    """What follows from one sentence alone, whatever the document and the settings."""

    is_english: bool
    suspects: tuple[Suspect, ...] = ()
    patterns: tuple[Finding, ...] = ()  # Those of the built-in rules.
    grammar: tuple[Finding, ...] = ()


class Detectors:
    def __init__(self) -> None:
        self.speller = Speller()
        self._built_in = load_rule_book()
        # Each lasts as long as its analysis, so that edited sentences leave nothing behind.
        self._own_patterns = WeakKeyDictionary[Analysis, tuple[RuleBook, tuple[Finding, ...]]]()

    def analyse(self, sentence: Sentence, models: Models | None) -> Analysis:
        if is_foreign(sentence):
            return Analysis(is_english=False)
        suspects = self.speller.suspects(sentence, models.lm if models else None)
        patterns = self._built_in.check(sentence)
        if not models:
            return Analysis(True, suspects, patterns)
        # The tagger reads the sentence with the others' fixes made, so it cannot contradict them.
        known = [Change(s.start, s.end, s.likely_fix) for s in suspects if s.likely_fix]
        for finding in _by_confidence(patterns):
            if finding.replacements and finding.category is not Category.STYLE:
                known.append(Change(finding.start, finding.end, finding.replacements[0]))
        return Analysis(True, suspects, patterns, tuple(models.corrector.check(sentence, _first_come(known))))

    def judge(
        self, paragraphs: Sequence[Paragraph], analyses: Mapping[Sentence, Analysis], settings: Settings
    ) -> list[list[Finding]]:
        book = load_rule_book(settings.rule_files)
        analysed = [
            (number, offset, sentence, analysis)
            for number, paragraph in enumerate(paragraphs)
            for sentence, offset in zip(paragraph.sentences, paragraph.offsets, strict=True)
            if (analysis := analyses.get(sentence)) and analysis.is_english
        ]
        spelling = self.speller.judge([(sentence, a.suspects) for _, _, sentence, a in analysed], settings)
        parts: defaultdict[int, _Parts] = defaultdict(_Parts)
        for (number, offset, sentence, analysis), misspelt in zip(analysed, spelling, strict=True):
            part = parts[number]
            part.misspelt += _moved(misspelt, offset)
            part.patterns += _moved(self._patterns(book, sentence, analysis), offset)
            part.grammar += _moved(analysis.grammar, offset)
        found: list[list[Finding]] = [[] for _ in paragraphs]
        for number, part in parts.items():
            text, *following = (paragraph.text for paragraph in paragraphs[number : number + 2])
            part.patterns += book.check_paragraph(text, *following)
            if part.misspelt or part.patterns or part.grammar:
                found[number] = part.choose(text, settings)
        return found

    def _patterns(self, book: RuleBook, sentence: Sentence, analysis: Analysis) -> tuple[Finding, ...]:
        if book is self._built_in:
            return analysis.patterns
        known = self._own_patterns.get(analysis)
        if not known or known[0] is not book:
            known = self._own_patterns[analysis] = book, book.check(sentence)
        return known[1]


@dataclass(slots=True)
class _Parts:
    """What each detector found in one paragraph."""

    misspelt: list[Finding] = field(default_factory=list)
    patterns: list[Finding] = field(default_factory=list)
    grammar: list[Finding] = field(default_factory=list)

    def choose(self, text: str, settings: Settings) -> list[Finding]:
        """Where findings overlap, spelling comes first, then the rules, and advice on style last."""
        everything = (*self.misspelt, *self.patterns, *self.grammar)
        errors = sum(finding.confidence for finding in everything if finding.category not in _NO_ERRORS)
        least = _SURE_PATTERN if settings.sensitivity == "low" else 0
        others = [
            *(finding for finding in _by_confidence(self.patterns) if finding.confidence >= least),
            *in_paragraph(self.grammar, errors, text.count(" ") + 1, settings.sensitivity),
        ]
        own = own_words(settings.words)
        others = [
            f for f in others if not (f.category is Category.SPELLING and own.accept(text[f.start : f.end]))
        ]
        ranked = sorted([*self.misspelt, *others], key=lambda finding: finding.category is Category.STYLE)
        return _first_come(finding for finding in ranked if settings.allows(finding.rule, finding.category))


def _by_confidence(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.confidence)


def _first_come(spans: Iterable[Span]) -> list[Span]:
    """Each span that overlaps no earlier one."""
    kept: list[Span] = []
    taken: set[int] = set()
    for span in spans:
        if taken.isdisjoint(covered := range(span.start, span.end)):
            taken.update(covered)
            kept.append(span)
    return kept


def _moved(findings: Iterable[Finding], offset: int) -> list[Finding]:
    return [replace(finding, start=finding.start + offset, end=finding.end + offset) for finding in findings]
