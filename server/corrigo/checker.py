"""The engine's facade: source in, findings out."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from corrigo.document import Document
from corrigo.english.language import Analysis, English
from corrigo.finding import Finding, Rule
from corrigo.models import Progress
from corrigo.sentence import Sentence
from corrigo.settings import Settings

_CACHED_SENTENCES = 20_000
_WORKERS = min(os.cpu_count() or 1, 8)


class Checker:
    """One loaded checker serves any number of documents, settings and threads."""

    def __init__(self, dialect: str = "en", *, model_dir: str | Path | None = None) -> None:
        self._settings = Settings(dialect=dialect)
        self._language = English(Path(model_dir) if model_dir else None)
        self._analyse = lru_cache(_CACHED_SENTENCES)(self._language.analyse)
        self._pool = ThreadPoolExecutor(_WORKERS, thread_name_prefix="corrigo")

    @property
    def ready(self) -> bool:
        """Whether the model is loaded, so that a check starts at once."""
        return self._language.ready

    def load(self, progress: Progress | None = None) -> None:
        """Fetch, compile and load the model, as far as that is still to do. The first check does it too."""
        self._language.load(progress)

    def check(self, text: str, *, format: str = "text", settings: Settings | None = None) -> list[Finding]:
        """The findings in source order. They never overlap."""
        return self.check_all([text], format=format, settings=settings)[0]

    def check_all(
        self, texts: Iterable[str], *, format: str = "text", settings: Settings | None = None
    ) -> list[list[Finding]]:
        return self.finish([self.begin(text, format=format, settings=settings) for text in texts])

    def begin(
        self,
        text: str,
        *,
        format: str = "text",
        settings: Settings | None = None,
        focus: int = 0,
        use_model: bool = True,
    ) -> "Check":
        """Start a check that goes in short steps, outward from the offset `focus`."""
        document = Document(text, format, self._language)
        return Check(
            document, settings or self._settings, focus, lambda s: self._analyse(s, use_model), self._pool
        )

    def finish(self, checks: Sequence["Check"]) -> list[list[Finding]]:
        """Complete checks together, which keeps every core busy however short each text is."""
        started = [(check, check._submit(check.total)) for check in checks]
        try:
            return [check._collect(work).findings() for check, work in started]
        finally:
            # After Ctrl+C or an error, the pool must not work through the rest.
            for _, work in started:
                for future in work.values():
                    future.cancel()

    def rules(self, settings: Settings | None = None) -> list[Rule]:
        """Every rule, on or off, with those of the settings' rule files."""
        return self._language.rules(settings or self._settings)


class Check:
    """A check under way. Drop it to cancel; the sentences that it analysed stay in the checker's cache."""

    def __init__(
        self,
        document: Document,
        settings: Settings,
        focus: int,
        analyse: Callable[[Sentence], Analysis],
        pool: Executor,
    ) -> None:
        self._document, self._settings, self._analyse, self._pool = document, settings, analyse, pool
        self._sentences = document.sentences_nearest(focus)
        self._analyses: dict[Sentence, Analysis] = {}
        self.total = len(self._sentences)

    @property
    def checked(self) -> int:
        """How many of the `total` sentences are analysed."""
        return len(self._analyses)

    @property
    def done(self) -> bool:
        return self.checked == self.total

    def step(self, sentences: int = 2 * _WORKERS) -> None:
        """Analyse a few more sentences."""
        self._collect(self._submit(sentences))

    def findings(self) -> list[Finding]:
        """The findings so far; once `done`, the same as `Checker.check` gives."""
        return self._document.findings(self._analyses, self._settings)

    def _submit(self, count: int) -> dict[Sentence, Future[Analysis]]:
        sentences = self._sentences[self.checked : self.checked + count]
        return {sentence: self._pool.submit(self._analyse, sentence) for sentence in sentences}

    def _collect(self, work: dict[Sentence, Future[Analysis]]) -> "Check":
        self._analyses.update({sentence: future.result() for sentence, future in work.items()})
        return self
