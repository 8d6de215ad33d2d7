"""The engine's facade: source in, findings out."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from corrigo.document import Document, caching_splitter
from corrigo.english.language import Analysis, English
from corrigo.errors import InputError
from corrigo.finding import Completion, Finding, Rule
from corrigo.formats.builder import Reading
from corrigo.models import Progress, workers
from corrigo.normalise import normalise
from corrigo.sentence import Sentence
from corrigo.settings import Settings

_CHARACTERS_A_SENTENCE = 100
_SENTENCES_A_STEP = 2 * workers(None)


class Checker:
    """One loaded checker serves any number of documents, settings and threads."""

    def __init__(
        self,
        dialect: str = "en",
        *,
        model_dir: str | Path | None = None,
        device: str | None = None,
        cached_sentences: int = 20_000,
    ) -> None:
        device = device or os.environ.get("CORRIGO_DEVICE")
        self._split = caching_splitter(cached_sentences * _CHARACTERS_A_SENTENCE)
        self._settings = Settings(dialect=dialect)
        self._language = English(Path(model_dir) if model_dir else None, device)
        pool = ThreadPoolExecutor(workers(device), thread_name_prefix="corrigo")
        self._analysts = {
            use_model: _Analyst(partial(self._language.analyse, use_model=use_model), pool, cached_sentences)
            for use_model in (False, True)
        }

    @property
    def ready(self) -> bool:
        """Whether the model is loaded, so that a check starts at once."""
        return self._language.ready

    def load(self, progress: Progress | None = None) -> None:
        """Fetch, compile and load the model, as far as that is still to do. The first check does it too."""
        self._language.load(progress)

    @property
    def completion_ready(self) -> bool:
        return self._language.completer_ready

    def load_completion(self, progress: Progress | None = None) -> None:
        """As `load`, for the further model that completion uses. The first completion does it too."""
        self._language.load_completer(progress)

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
        document = Document(text, format, self._language, self._split)
        return Check(document, settings or self._settings, focus, self._analysts[use_model])

    def finish(self, checks: Sequence["Check"]) -> list[list[Finding]]:
        """Complete checks together, which keeps every core busy however short each text is."""
        for analyst in self._analysts.values():
            own = [check for check in checks if check._analyst is analyst]
            analyses = analyst.analyse([sentence for check in own for sentence in check._pending])
            for check in own:
                check._take(islice(analyses, len(check._pending)))
        return [check.findings() for check in checks]

    def complete(
        self, text: str, offset: int, *, format: str = "text", settings: Settings | None = None
    ) -> list[Completion]:
        """Whole words for the one being typed at `offset`, best first. None are offered in code."""
        if not 0 <= offset <= len(text):
            raise InputError(f"the offset {offset} is outside the text of {len(text):,} characters")
        document = Document(text, format, self._language, self._split)
        if not (context := document.around(offset)):
            return []
        typed, words = self._language.complete(*context, document.word_counts(), settings or self._settings)
        # Accents and soft hyphens make the source longer. With markup inside the word, nothing matches.
        starts = range(offset - len(typed), max(offset - 3 * len(typed), 0) - 1, -1)
        start = next((start for start in starts if normalise(text[start:offset]).text == typed), None)
        if start is None:
            return []
        apostrophe = document.apostrophe_at(offset)
        return [Completion(word.replace("'", apostrophe), start, offset, chance) for word, chance in words]

    def rules(self, settings: Settings | None = None) -> list[Rule]:
        """Every rule, on or off, with those of the settings' rule files."""
        return self._language.rules(settings or self._settings)


class Check:
    """A check under way. Drop it to cancel.

    While it is kept, other checks reuse its work, however small the checker's cache.
    """

    def __init__(self, document: Document, settings: Settings, focus: int, analyst: "_Analyst") -> None:
        self._document, self._settings, self._analyst = document, settings, analyst
        sentences = document.sentences_nearest(focus)
        self.total = len(sentences)
        self._analyses = analyst.known(sentences)
        self._pending = deque(sentence for sentence in sentences if sentence not in self._analyses)
        self._started: dict[Sentence, Future[Analysis]] = {}

    @property
    def checked(self) -> int:
        """How many of the `total` sentences are analysed."""
        return len(self._analyses)

    @property
    def done(self) -> bool:
        return not self._pending

    @property
    def reading(self) -> Reading:
        """What the format's reader found in the source."""
        return self._document.reading

    def step(self, sentences: int = _SENTENCES_A_STEP) -> None:
        """Analyse a few more sentences."""
        # The next few start too, or cores would idle while the last of these finish.
        upcoming = list(islice(self._pending, sentences + _SENTENCES_A_STEP // 2))
        self._started = {each: self._started.get(each) or self._analyst.start(each) for each in upcoming}
        self._take(self._started[each].result() for each in upcoming[:sentences])

    def findings(self) -> list[Finding]:
        """The findings so far; once `done`, the same as `Checker.check` gives."""
        return self._document.findings(self._analyses, self._settings)

    def sentence_spans(self) -> list[tuple[int, int]]:
        """Where each sentence starts and ends in the source, in order."""
        return self._document.sentence_spans()

    def _take(self, analyses: Iterable[Analysis]) -> None:
        for analysis in analyses:
            self._analyses[self._pending.popleft()] = analysis


class _Analyst:
    """Analyses sentences on the pool's threads, and remembers the latest and those that a check holds."""

    def __init__(self, analyse: Callable[[Sentence], Analysis], pool: Executor, size: int) -> None:
        self._cache, self._lock = LRUCache[Sentence, Analysis](size), Lock()
        self._held = WeakValueDictionary[Sentence, Analysis]()
        for cache in (self._cache, self._held):
            analyse = cached(cache, key=lambda sentence: sentence, lock=self._lock)(analyse)
        self._analyse = analyse
        self._pool = pool

    def known(self, sentences: Iterable[Sentence]) -> dict[Sentence, Analysis]:
        with self._lock:
            return {s: found for s in sentences if (found := self._cache.get(s) or self._held.get(s))}

    def start(self, sentence: Sentence) -> Future[Analysis]:
        return self._pool.submit(self._analyse, sentence)

    def analyse(self, sentences: Sequence[Sentence]) -> Iterator[Analysis]:
        """The work starts at once. After Ctrl+C or an error, what is still queued is cancelled."""
        return self._pool.map(self._analyse, sentences)
