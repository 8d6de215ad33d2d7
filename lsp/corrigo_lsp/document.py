"""An open document: its text, the check under way, and what the editor has been told."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types
from pygls import uris

from corrigo import CorrigoError, files, formats
from corrigo_lsp.caret import Hold, holds_after, visible
from corrigo_lsp.ignored import Ignored
from corrigo_lsp.marks import Conditions, Mark, as_json
from corrigo_lsp.preview import preview
from corrigo_lsp.protocol import Json
from corrigo_lsp.report import Report
from corrigo_lsp.survey import Survey
from corrigo_lsp.text import Difference, Text
from corrigo_lsp.threads import Lane
from corrigo_lsp.workspace import path_of

if TYPE_CHECKING:
    from corrigo_lsp.server import Server

# Seconds from a preview to its survey. The longer the survey, the likelier a keystroke is to waste it.
_PAUSE, _PAUSE_A_CHARACTER = 0.25, 1e-6
_serials = count()


class Publication(NamedTuple):
    id: str
    version: int
    diagnostics: Json


class Document:
    """Only the event loop changes it. The threads work on values that it hands them."""

    def __init__(self, server: "Server", item: types.TextDocumentItem) -> None:
        self._server = server
        self.uri, self.version, self.path = item.uri, item.version, path_of(item.uri)
        self.text = Text(item.text, server.workspace.position_encoding or "utf-16")
        self.format = formats.format_of(uris.urlparse(item.uri)[2], item.language_id)
        self.ignored = Ignored(self.path)
        self.conditions: Conditions | None = None  # Those of the latest survey.
        self.problems: Sequence[str] = ()
        self.publication: Publication | None = None
        self.pulled_version: int | None = None
        self._report: Report | None = None
        self._focus = 0
        self._urgent: Text | None = None  # Someone is waiting for the survey of this text.
        self._is_closed = False
        self._holds: list[Hold] = []
        self._checking: asyncio.Task[None] | None = None
        self._release: asyncio.TimerHandle | None = None
        self._progressed = asyncio.Event()

    def change(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = sorted(map(self.text.offset, (change.range.start, change.range.end)))
                inserted = change.text
            else:
                start, end, new_end = Difference.between(self.text.source, change.text)
                inserted = change.text[start:new_end]
            self.text, self._focus = self.text.edited(start, end, inserted), start + len(inserted)
            self._holds = holds_after(self.text, self._focus, inserted, end - start)
        self.version = version
        self.check()

    async def saved(self) -> None:
        """Saving ends the typing, and ties ignored findings to the words that are now beside them."""
        self._holds = []
        self._publish()
        report = self._report
        if report and (ignored := [mark for mark in report.marks if mark.is_ignored]):
            hashes = frozenset().union(*(mark.fingerprints(report.text) for mark in ignored))
            await Lane.FILES.run(self.ignored.add, hashes)

    def check(self) -> None:
        """Drop the check under way, and start another."""
        if self._is_closed:
            return
        self._stop()
        if self._report:  # The text may be the same, but the settings or the model are not.
            self._report = self._report._replace(is_final=False)
        self._checking = asyncio.create_task(self._check())
        self._checking.add_done_callback(lambda _: self._announce())

    async def refresh(self) -> None:
        """Check again if a file of settings has changed."""
        if self.conditions and await self.read_conditions(self.conditions.format) != self.conditions:
            self.check()

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _stop(self) -> None:
        if self._checking:
            self._checking.cancel()
        if self._release:
            self._release.cancel()

    async def report(self, seconds: float | None, *, final: bool = False) -> Report | None:
        """The report on the present text, if there is one within the time."""

        def is_ready() -> bool:
            report = self._report
            return report is not None and report.text is self.text and (report.is_final or not final)

        if final:
            self._urgent = self.text
            self._announce()
        await self._until(is_ready, seconds)
        return self._report if is_ready() else None

    async def published(self) -> Publication | None:
        """The diagnostics of the present version, unless the document closes first."""
        await self._until(lambda: bool(self.publication and self.publication.version == self.version), None)
        return self.publication

    async def read_conditions(self, format: str) -> Conditions:
        server = self._server
        settings = await server.editor_settings.of(self.uri)
        folder = server.folder_of(self.path)

        def read() -> tuple[Conditions, Sequence[str]]:
            configuration = server.resolver.resolve(self.path, settings, workspace=folder)
            ignored, problems = frozenset[str](), configuration.problems
            try:
                ignored = self.ignored.read()
            except CorrigoError as error:
                problems += (str(error),)
            stamps = tuple(map(files.stamp, configuration.sources))
            return Conditions(format, configuration, stamps, ignored, server.checker.ready), problems

        conditions, problems = await Lane.FILES.run(read)
        server.report_problems(self, problems)
        return conditions

    async def _check(self) -> None:
        try:
            if self.format and await self._survey(self.format):
                return
        except Exception as error:  # Whatever one document does to the engine, the others carry on.
            self._server.report_failure(f"cannot check {self.path or self.uri}", error)
        self._report = None
        self._show([])

    async def _survey(self, format: str) -> bool:
        """Returns whether the document is one to check."""
        checker, text, earlier = self._server.checker, self.text, self._report
        if earlier and (quick := await Lane.EDITS.run(preview, checker, earlier, text)):
            self._accept(quick)
            await self._until(lambda: self._urgent is text, _PAUSE + _PAUSE_A_CHARACTER * len(text.source))
        self.conditions = conditions = await self.read_conditions(format)
        if conditions.configuration.excluded:
            return False
        self._server.model.start_soon()
        survey = await Lane.SURVEYS.run(Survey, checker, text, conditions, self._focus, self._report)
        while True:
            if report := await Lane.SURVEYS.run(survey.advance):
                self._accept(report)
                if report.marks or report.is_final:
                    # Loading any earlier would delay the first underline.
                    self._server.model.start()
                if report.is_final:
                    return True

    def _accept(self, report: Report) -> None:
        self._report = report
        self._publish()

    def _publish(self) -> None:
        if not (self._report and self._report.text is self.text):
            return
        now = monotonic()
        self._holds = [hold for hold in self._holds if hold.until > now]
        self._show(visible(self._report.marks, self._holds))
        if self._release:
            self._release.cancel()
        if self._holds:
            delay = min(hold.until for hold in self._holds) - now
            self._release = asyncio.get_running_loop().call_later(delay, self._publish)

    def _show(self, marks: list[Mark]) -> None:
        last, diagnostics = self.publication, as_json(marks)
        if not last or (last.version, last.diagnostics) != (self.version, diagnostics):
            self.publication = Publication(str(next(_serials)), self.version, diagnostics)
            self._server.deliver(self, self.publication)
        self._announce()

    def _announce(self) -> None:
        self._progressed.set()
        self._progressed = asyncio.Event()

    async def _until(self, condition: Callable[[], bool], seconds: float | None) -> None:
        """Wait for the condition, for as long as a check is under way."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition() and self._checking and not self._checking.done():
                    await self._progressed.wait()
