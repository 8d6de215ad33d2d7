"""What the engine returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Category(StrEnum):
    SPELLING = "spelling"
    GRAMMAR = "grammar"
    PUNCTUATION = "punctuation"
    SPACING = "spacing"
    TYPOGRAPHY = "typography"
    DUPLICATION = "duplication"
    STYLE = "style"


@dataclass(frozen=True, slots=True)
class Finding:
    """One error. `start` and `end` are half-open code-point offsets and never equal."""

    start: int
    end: int
    replacements: tuple[str, ...]  # Best first; may be empty.
    rule: str
    category: Category
    message: str
    confidence: float  # The estimated probability that the first replacement is right.
    certain: bool = False  # The first replacement is safe to apply unread.

    def overlaps(self, other: "Finding") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Rule:
    """What a rule id stands for, with a sentence that breaks the rule and the same one mended."""

    id: str
    category: Category
    description: str
    wrong: str
    right: str


@dataclass(frozen=True, slots=True)
class Completion:
    """A whole word that would replace the source from `start` to `end`."""

    text: str
    start: int
    end: int
    probability: float


def apply_fixes(text: str, findings: Iterable[Finding]) -> str:
    """Apply the first replacement of each finding of one check."""
    parts, position = [], 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        if finding.replacements:
            parts += [text[position : finding.start], finding.replacements[0]]
            position = finding.end
    return "".join([*parts, text[position:]])
