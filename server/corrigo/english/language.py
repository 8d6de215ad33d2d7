"""English, as the checker sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corrigo.english import sentences
from corrigo.finding import Finding, Rule
from corrigo.sentence import Paragraph, Sentence
from corrigo.settings import Settings


@dataclass(frozen=True, slots=True)
class Analysis:
    """What follows from one sentence alone, whatever the document and the settings."""


class English:
    split = staticmethod(sentences.split)

    def analyse(self, sentence: Sentence, use_model: bool) -> Analysis:
        return Analysis()

    def judge(
        self, paragraphs: Sequence[Paragraph], analyses: Mapping[Sentence, Analysis], settings: Settings
    ) -> list[list[Finding]]:
        return [[] for _ in paragraphs]

    def rules(self, settings: Settings) -> list[Rule]:
        return []
