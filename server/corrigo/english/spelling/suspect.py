"""What one sentence says about a word that may be misspelt."""

from dataclasses import dataclass
from typing import NamedTuple


class Fix(NamedTuple):
    text: str
    probability: float  # That this was meant, if the word is misspelt.


@dataclass(frozen=True, slots=True)
class Suspect:
    start: int
    end: int
    word: str
    log_odds: float  # Of its being misspelt.
    fixes: tuple[Fix, ...]  # Best first.
    evidence: float  # That of all its candidates together, which a user's own word has to beat.
    is_final: bool  # Context was heard, or could change nothing.

    @property
    def likely_fix(self) -> str | None:
        """What other detectors should read in its place."""
        return self.fixes[0].text if self.fixes and self.log_odds > 0 else None

    def covers(self, offset: int) -> bool:
        return self.start <= offset < self.end
