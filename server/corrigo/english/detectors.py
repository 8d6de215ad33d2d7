"""Runs the speller, the pattern rules and the tagger, and makes one consistent set of their findings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self, TypeVar

from corrigo.english.grammar.corrector import Corrector, is_reported
from corrigo.english.grammar.edit import Change
from corrigo.english.grammar.tagger import Tagger
from corrigo.english.rules import RuleBook, load_rule_book
from corrigo.english.spelling import Speller, Suspect, is_foreign
from corrigo.finding import Category, Finding
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore
from corrigo.sentence import Paragraph, Sentence
from corrigo.settings import Settings

Span = TypeVar("Span", Change, Finding)
_SURE_PATTERN = 0.8  # The least confidence of a pattern rule at low sensitivity.


class Models(NamedTuple):
    lm: MaskedLM
    corrector: Corrector

    @classmethod
    def load(cls, store: ModelStore, speller: Speller) -> Self:
        lm = MaskedLM(store)
        return cls(lm, Corrector(Tagger(store), lm, speller.neighbours))


class Analysis(NamedTuple):
    """What follows from one sentence alone, whatever the document and the settings."""

    is_english: bool
    suspects: tuple[Suspect, ...] = ()
    patterns: tuple[Finding, ...] = ()  # Those of the built-in rules.
    grammar: tuple[Finding, ...] = ()


class Detectors:
    def __init__(self) -> None:
        self.speller = Speller()
        self._built_in = load_rule_book()
        self._with_own_rules = lru_cache(20_000)(RuleBook.check)
        self._unpaired = lru_cache(4000)(RuleBook.check_paragraph)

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
        found: dict[int, list[Finding]] = {}
        for (number, offset, sentence, analysis), misspelt in zip(analysed, spelling, strict=True):
            findings = found.setdefault(number, [])
            patterns = analysis.patterns if book is self._built_in else self._with_own_rules(book, sentence)
            if misspelt or patterns or analysis.grammar:
                findings += _moved(_choose(sentence, misspelt, patterns, analysis.grammar, settings), offset)
        for number, findings in found.items():
            texts = (paragraph.text for paragraph in paragraphs[number : number + 2])
            unpaired = self._unpaired(*texts)
            findings += (finding for finding in unpaired if settings.allows(finding.rule, finding.category))
        return [found.get(number, []) for number in range(len(paragraphs))]


def _choose(
    sentence: Sentence,
    misspelt: Sequence[Finding],
    patterns: Sequence[Finding],
    grammar: Sequence[Finding],
    settings: Settings,
) -> list[Finding]:
    """Where findings overlap, spelling comes first and advice on style last."""
    others = [
        *(
            f
            for f in _by_confidence(patterns)
            if settings.sensitivity != "low" or f.confidence >= _SURE_PATTERN
        ),
        *(f for f in grammar if is_reported(f, settings.sensitivity)),
    ]
    # The speller has its own, wider view of the user's words.
    others = [
        f
        for f in others
        if f.category is not Category.SPELLING or sentence.text[f.start : f.end] not in settings.words
    ]
    ranked = sorted([*misspelt, *others], key=lambda finding: finding.category is Category.STYLE)
    return _first_come(finding for finding in ranked if settings.allows(finding.rule, finding.category))


def _by_confidence(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.confidence)


def _first_come(spans: Iterable[Span]) -> list[Span]:
    """Each span that overlaps no earlier one."""
    kept: list[Span] = []
    for span in spans:
        if not any(span.start < other.end and other.start < span.end for other in kept):
            kept.append(span)
    return kept


def _moved(findings: Iterable[Finding], offset: int) -> list[Finding]:
    return [replace(finding, start=finding.start + offset, end=finding.end + offset) for finding in findings]
