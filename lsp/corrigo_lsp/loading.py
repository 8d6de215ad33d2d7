"""Loads a model in the background, and shows its download and compilation as work-done progress."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING
from uuid import uuid4

from lsprotocol import types

from corrigo_lsp.threads import Lane

if TYPE_CHECKING:
    from corrigo_lsp.server import Server

Progress = Callable[[str, int, int | None], None]

_SILENT_SECONDS = 2.0


class Loading:
    def __init__(
        self,
        server: "Server",
        name: str,
        load: Callable[[Progress], None],
        loaded: Callable[[], None] | None = None,
    ) -> None:
        self._server, self._name, self._load, self._loaded = server, name, load, loaded
        self.task: asyncio.Task[None] | None = None
        self._has_failed = False
        self._token: str | None = None
        self._shown: types.WorkDoneProgressReport | None = None

    def start(self) -> asyncio.Task[None]:
        self.task = self.task or asyncio.create_task(self._run())
        return self.task

    def start_soon(self) -> None:
        """A first run builds the word indexes before it can underline anything, and must not seem idle."""
        if not self.task:
            asyncio.get_running_loop().call_later(_SILENT_SECONDS, self.start)

    def allow_retry(self) -> None:
        if self._has_failed:
            self.task, self._has_failed = None, False

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()

        def progress(task: str, done: int, total: int | None) -> None:
            loop.call_soon_threadsafe(self._report, task, done, total)

        # Loading does not wait for the editor to accept the token.
        beginning = self._server.spawn(self._begin())
        try:
            await Lane.LOADING.run(self._load, progress)
        except Exception as error:  # The server is of use without the model.
            self._has_failed = True
            self._server.report_failure(f"cannot load the {self._name}", error)
        else:
            if self._loaded:
                self._loaded()
        beginning.add_done_callback(lambda _: self._end())

    async def _begin(self) -> None:
        if self._server.client_has("window.work_done_progress"):
            token, progress = str(uuid4()), self._server.work_done_progress
            await progress.create_async(token)
            message = f"Loading the {self._name}"
            progress.begin(token, types.WorkDoneProgressBegin("Corrigo", message=message, percentage=0))
            self._token = token

    def _report(self, task: str, done: int, total: int | None) -> None:
        report = types.WorkDoneProgressReport(message=task, percentage=100 * done // total if total else None)
        if self._token and report != self._shown:
            self._server.work_done_progress.report(self._token, report)
            self._shown = report

    def _end(self) -> None:
        if self._token:
            self._server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
        self._token = None
