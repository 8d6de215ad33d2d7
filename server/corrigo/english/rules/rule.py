"""One rule of a rule file, and the finding that a match of it makes."""

import re
from dataclasses import dataclass
from pathlib import Path

from corrigo.english.articles import indefinite_article
from corrigo.english.inflection import match_case
from corrigo.english.rules.pattern import Match, Pattern
from corrigo.english.rules.scan import Scan
from corrigo.english.rules.template import fill
from corrigo.errors import InputError
from corrigo.finding import Category, Finding, Rule
from corrigo.sentence import Kind

MESSAGE_NAMES = ("wrong", "fix", "phrase", "mended")
_MARKED = re.compile(r"\{([^{}|]+)(?:\|([^{}]*))?\}")


class RuleError(InputError):
    def __init__(self, path: Path, rule: str | None, cause: object) -> None:
        super().__init__(f"{path}: {cause}" if rule is None else f"{path}: rule {rule}: {cause}")


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence with each error marked `{wrong|right}`, or `{wrong}` where the rule offers no fix."""

    marked: str

    @property
    def text(self) -> str:
        return _MARKED.sub(r"\1", self.marked)

    @property
    def mended(self) -> str:
        return _MARKED.sub(lambda mark: mark[1] if mark[2] is None else mark[2], self.marked)

    @property
    def errors(self) -> int:
        return len(_MARKED.findall(self.marked))


@dataclass(frozen=True, slots=True)
class PatternRule:
    path: Path
    id: str
    category: Category
    description: str
    message: str
    patterns: tuple[tuple[Pattern, tuple[str, ...]], ...]  # Each with its suggestions.
    unless: tuple[Pattern, ...]
    examples: tuple[Example, ...]
    confidence: float
    certain: bool
    names: bool  # Whether it may underline a capitalised word inside a sentence.

    def summary(self) -> Rule:
        example = next(example for example in self.examples if example.errors)
        return Rule(self.id, self.category, self.description, example.text, example.mended)

    def finding(self, scan: Scan, match: Match, suggestions: tuple[str, ...]) -> Finding | None:
        if self._is_excused(scan, match):
            return None
        wrong = scan.sentence.text[match.start : match.end]
        filled = (fill(suggestion, scan, match, {}) for suggestion in suggestions)
        cased = (_in_writers_case(fix, wrong, scan, match) for fix in filled if fix)
        fixes = list(dict.fromkeys(fix for fix in cased if fix != wrong))
        if suggestions and not fixes:
            return None
        message = self._message(scan, match, wrong, fixes[0] if fixes else wrong)
        start, fixes = _with_article(scan, match, fixes)
        return Finding(
            start, match.end, tuple(fixes), self.id, self.category, message, self.confidence, self.certain
        )

    def _is_excused(self, scan: Scan, match: Match) -> bool:
        span = match.underlined
        return (
            (not self.names and any(":name" in scan.keys[position] for position in span))
            or _is_part_of_compound(scan, span)
            or _is_mentioned(scan, span)
            or _is_mentioned(scan, match.phrase)
            or any(pattern.covers(scan, span) for pattern in self.unless)
        )

    def _message(self, scan: Scan, match: Match, wrong: str, fix: str) -> str:
        text = scan.sentence.text
        before = text[scan.tokens[match.phrase[0]].start : match.start]
        after = text[match.end : scan.tokens[match.phrase[-1]].end]
        values = (wrong, fix, before + wrong + after, before + fix + after)
        names = {name: value.strip() for name, value in zip(MESSAGE_NAMES, values, strict=True)}
        return fill(self.message, scan, match, names) or self.description


def _is_part_of_compound(scan: Scan, span: range) -> bool:
    """As the first "on" is in "an add-on on sale"."""
    first, before, last, after = (scan.tokens[i] for i in (span[0], span[0] - 1, span[-1], span[-1] + 1))
    return (first.kind is not Kind.MARK and before.text in ("-", "/") and before.end == first.start) or (
        last.kind is not Kind.MARK and after.text in ("-", "/") and after.start == last.end
    )


def _is_mentioned(scan: Scan, span: range) -> bool:
    """A phrase that stands alone in quotes is being talked about."""
    if scan.tokens[span.start].kind is Kind.MARK:
        return False
    return scan.tokens[span.start - 1].text == scan.tokens[span.stop].text in ('"', "'")


def _in_writers_case(fix: str, wrong: str, scan: Scan, match: Match) -> str:
    if scan.is_shouted:
        return fix.upper()
    keys = scan.keys[match.underlined.start]
    # The capital of "I" says nothing about the word that takes its place.
    return fix if wrong[:2] in ("I", "I ", "I'") and ":first" not in keys else match_case(fix, wrong)


def _with_article(scan: Scan, match: Match, fixes: list[str]) -> tuple[int, list[str]]:
    """Take in an article that a fix would make wrong: "a more easy way" becomes "an easier way"."""
    before, keys = scan.tokens[match.underlined.start - 1], scan.keys[match.underlined.start - 1]
    old = before.text.lower()
    # Inside a sentence, a capital "A" is a label.
    if old not in ("a", "an") or keys.isdisjoint((":lower", ":first")):
        return match.start, fixes
    articles = [indefinite_article(fix) or old for fix in fixes]
    if set(articles) <= {old}:
        return match.start, fixes
    cased = (a.upper() if scan.is_shouted else match_case(a, before.text) for a in articles)
    return before.start, [f"{article} {fix}" for article, fix in zip(cased, fixes, strict=True)]
