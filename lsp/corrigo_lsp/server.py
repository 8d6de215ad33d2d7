"""The state of one session with an editor, and the ways to tell it something."""

import asyncio
import os
import traceback
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any, NoReturn

import psutil
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from corrigo import Checker, CorrigoError
from corrigo.config import Resolver
from corrigo_lsp.document import Document, Publication
from corrigo_lsp.loading import Loading
from corrigo_lsp.protocol import Json, Protocol, json_object
from corrigo_lsp.workspace import EditorSettings, path_of

_WATCH_INTERVAL = 2.0  # Seconds.


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, version: str, checker: Checker) -> None:
        super().__init__("corrigo", version, protocol_cls=Protocol)
        self.checker, self.resolver = checker, Resolver(checker)
        self.editor_settings = EditorSettings(self)
        self.model = Loading(self, "language model", checker.load, self.check_all)
        self.completion_model = Loading(self, "completion model", checker.load_completion)
        self.documents: dict[str, Document] = {}
        self.is_pulled = False
        self.is_shut_down = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: set[str] = set()

    def client_has(self, capability: str) -> Any:
        with suppress(AttributeError):
            return attrgetter(capability)(self.client_capabilities)
        return None

    def folder_of(self, path: Path | None) -> Path | None:
        """The innermost workspace folder that holds the path. Text with no path goes with the first."""
        listed = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        folders = list(filter(None, map(path_of, listed)))
        if path is None:
            return next(iter(folders), None)
        return max(filter(path.is_relative_to, folders), key=lambda folder: len(folder.parts), default=None)

    def check_all(self) -> None:
        for document in self.documents.values():
            document.check()

    async def refresh_all(self) -> None:
        for document in list(self.documents.values()):
            await document.refresh()

    def watch(self) -> None:
        """Notice the editor's death, and changes to files of settings, which few editors would report."""
        editor = None
        # In a container, the editor's process id may mean nothing.
        with suppress(psutil.Error):
            editor = psutil.Process(self.process_id) if self.process_id else None

        async def keep_watch() -> None:
            while not editor or editor.is_running():
                await asyncio.sleep(_WATCH_INTERVAL)
                await asyncio.wait([self.spawn(self.refresh_all())])
            self.shutdown()

        self.spawn(keep_watch())

    def deliver(self, document: Document, publication: Publication) -> None:
        if not self.is_pulled:
            self.push(document.uri, publication.version, publication.diagnostics)
        elif document.pulled_version == publication.version:
            document.pulled_version = None
            self.workspace_diagnostic_refresh(None)

    def push(self, uri: str, version: int, diagnostics: Json) -> None:
        params = json_object(uri=uri, version=version, diagnostics=diagnostics)
        self.protocol.send_json(method=types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params=params)

    def warn(self, message: str) -> None:
        # A message can quote a project's files, and VS Code would make a link of "[text](command:...)".
        message = f"Corrigo: {message}".replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def report_problems(self, document: Document, problems: Sequence[str]) -> None:
        """Each fault in the settings is shown once, for as long as it lasts."""
        known = {problem for each in (document, *self.documents.values()) for problem in each.problems}
        document.problems = problems
        for problem in problems:
            if problem not in known:
                self.warn(problem)

    def report_failure(self, what: str, error: BaseException) -> None:
        """An unforeseen error's own message is left out, as it may quote the user's text."""
        is_foreseen = isinstance(error, CorrigoError)
        kind = f"{what}: {type(error).__name__}"
        if kind in self._failures:
            return
        self._failures.add(kind)
        self.warn(f"{what}: {error}" if is_foreseen else f"{kind}; the editor's log says where")
        if not is_foreseen:
            trace = "".join(traceback.format_tb(error.__traceback__))
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, f"{kind}\n{trace}"))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            # An editor may refuse a request of ours, such as one for a progress token.
            if error and not isinstance(error, JsonRpcException):
                self.report_failure("a task failed", error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def shutdown(self) -> NoReturn:
        """End the process now. Python would wait for the threads, and one may be in a long download."""
        os._exit(0 if self.is_shut_down else 1)
