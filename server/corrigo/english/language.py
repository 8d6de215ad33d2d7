"""English, as the checker sees it. Its parts load when first needed, since each takes a while."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeAlias

from corrigo.english import sentences
from corrigo.finding import Finding, Rule
from corrigo.models import Progress
from corrigo.sentence import Paragraph, Sentence
from corrigo.settings import Settings

if TYPE_CHECKING:
    from corrigo.english import detectors
    from corrigo.english.completion import Completer
    from corrigo.english.detectors import Detectors, Models

Analysis: TypeAlias = "detectors.Analysis"


class English:
    split = staticmethod(sentences.split)

    def __init__(self, model_dir: Path | None, device: str | None) -> None:
        self._model_dir, self._device = model_dir, device
        self._models: Models | None = None
        self._completer: Completer | None = None
        self._loading, self._loading_completer = Lock(), Lock()

    @property
    def ready(self) -> bool:
        return self._models is not None

    @property
    def completer_ready(self) -> bool:
        return self._completer is not None

    def load(self, progress: Progress | None = None) -> "Models":
        from corrigo.english.detectors import Models
        from corrigo.models.store import ModelStore

        with self._loading:
            if not self._models:
                store = ModelStore(self._model_dir, progress, self._device)
                self._models = Models.load(store, self._detectors.speller)
            return self._models

    def load_completer(self, progress: Progress | None = None) -> "Completer":
        from corrigo.english.completion import Completer
        from corrigo.models.store import ModelStore

        with self._loading_completer:
            if not self._completer:
                completer = Completer(ModelStore(self._model_dir, progress), self.load(progress).lm)
                completer.load()
                self._completer = completer
            return self._completer

    def complete(
        self, before: str, after: str, document_words: Mapping[str, int], settings: Settings
    ) -> tuple[str, list[tuple[str, float]]]:
        """The part of a word that is typed, and whole words for it with their probabilities."""
        from corrigo.english.completion import typed_prefix

        return typed_prefix(before), self.load_completer().complete(before, after, document_words, settings)

    def analyse(self, sentence: Sentence, use_model: bool) -> Analysis:
        return self._detectors.analyse(sentence, (self._models or self.load()) if use_model else None)

    def judge(
        self, paragraphs: Sequence[Paragraph], analyses: Mapping[Sentence, Analysis], settings: Settings
    ) -> list[list[Finding]]:
        """The findings of each paragraph of one document. Sentences with no analysis yet have none."""
        return self._detectors.judge(paragraphs, analyses, settings)

    def rules(self, settings: Settings) -> list[Rule]:
        from corrigo.english.grammar.catalogue import RULES as GRAMMAR_RULES
        from corrigo.english.rules import load_rule_book
        from corrigo.english.spelling import RULES as SPELLING_RULES

        # A pattern and the tagger may share an id, so that one switch serves for one kind of error.
        rules = [*SPELLING_RULES, *load_rule_book(settings.rule_files).rules, *GRAMMAR_RULES.values()]
        return list({rule.id: rule for rule in rules}.values())

    @cached_property
    def _detectors(self) -> "Detectors":
        from corrigo.english.detectors import Detectors

        return Detectors()
