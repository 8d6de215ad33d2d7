"""A small editor on pytest-lsp's client. It counts positions by itself, the plain and slow way."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient, client_capabilities
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

SERVER = str(Path(sys.executable).with_name("corrigo-ls"))
TIMEOUT = 30  # Seconds. The fixtures fetch and compile the models beforehand, however long that takes.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def environment(home):
    return {**os.environ, "XDG_CONFIG_HOME": str(home / "config"), "XDG_DATA_HOME": str(home / "data")}


def position(text, offset, encoding="utf-16"):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    codec, width = _UNITS[encoding]
    return types.Position(len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // width)


def converter():
    """lsprotocol takes any code action that has a command for a bare command."""
    made = default_converter()
    made.register_structure_hook(
        types.Command | types.CodeAction, lambda action, _: made.structure(action, types.CodeAction)
    )
    return made


async def eventually(condition):
    async with asyncio.timeout(TIMEOUT):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result


class Buffer:
    def __init__(self, editor, uri, text):
        self.editor, self.client, self.uri, self.text, self.version = editor, editor.client, uri, text, 1
        self.id = types.TextDocumentIdentifier(uri)

    def range(self, start, end):
        return types.Range(*(position(self.text, offset, self.editor.encoding) for offset in (start, end)))

    def offset(self, at):
        start = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", self.text))][at.line]
        codec, width = _UNITS[self.editor.encoding]
        return start + len(self.text[start:].encode(codec)[: at.character * width].decode(codec))

    def underlined(self, diagnostics):
        return [self.text[self.offset(d.range.start) : self.offset(d.range.end)] for d in diagnostics]

    def edit(self, start, end, inserted, *, whole=False):
        change = types.TextDocumentContentChangePartial(self.range(start, end), inserted)
        self.text, self.version = self.text[:start] + inserted + self.text[end:], self.version + 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(uri=self.uri, version=self.version),
                [types.TextDocumentContentChangeWholeDocument(self.text) if whole else change],
            )
        )

    def replace(self, old, new):
        start = self.text.index(old)
        self.edit(start, start + len(old), new)

    def type(self, keys):
        for key in keys:
            self.edit(len(self.text), len(self.text), key)

    def save(self):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.id))

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    def published(self):
        """Each set of diagnostics for the present version."""
        return [
            p.diagnostics for p in self.editor.publications if (p.uri, p.version) == (self.uri, self.version)
        ]

    async def first(self):
        return (await eventually(self.published))[0]

    async def until(self, condition):
        await eventually(lambda: (sets := self.published()) and condition(sets[-1]))
        return self.published()[-1]

    async def shows(self, *words):
        return await self.until(lambda diagnostics: self.underlined(diagnostics) == list(words))

    async def actions(self, start, end=None, only=None):
        where = self.range(start, start if end is None else end)
        params = types.CodeActionParams(self.id, where, types.CodeActionContext([], only))
        return await self.client.text_document_code_action_async(params)

    async def choose(self, word, title):
        actions = await self.actions(self.text.index(word))
        await self.run(next(action for action in actions if title in action.title))

    async def run(self, action):
        if action.edit:
            self.apply(action.edit)
        else:
            await self.editor.execute(action.command.command, *action.command.arguments)

    def apply(self, edit):
        [change] = edit.document_changes
        assert (change.text_document.uri, change.text_document.version) == (self.uri, self.version)
        for each in reversed(change.edits):
            self.edit(self.offset(each.range.start), self.offset(each.range.end), each.new_text)

    def complete(self, offset):
        params = types.CompletionParams(self.id, self.range(offset, offset).start)
        return self.client.text_document_completion_async(params)


class Editor:
    def __init__(self, home, encoding):
        self.home, self.encoding = home, encoding
        self.publications, self.buffers, self.settings = [], {}, {}
        self.client = LanguageClient(converter_factory=converter)
        own = {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda params: self.publications.append(params),
            types.WORKSPACE_CONFIGURATION: lambda params: [
                self.settings.get(i.scope_uri) for i in params.items
            ],
            types.WORKSPACE_APPLY_EDIT: lambda params: self._apply(params.edit),
        }
        register_lsp_features(self.client, DEFAULT_CLIENT_FEATURES | own)

    def open(self, where, text, language="markdown"):
        uri = where if isinstance(where, str) else where.as_uri()
        self.publications[:] = [p for p in self.publications if p.uri != uri]
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text))
        )
        self.buffers[uri] = Buffer(self, uri, text)
        return self.buffers[uri]

    def push_settings(self, settings):
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))

    def execute(self, command, *arguments):
        params = types.ExecuteCommandParams(command, arguments=list(arguments))
        return self.client.workspace_execute_command_async(params)

    async def told(self, words):
        return await eventually(lambda: [m.message for m in self.client.messages if words in m.message])

    async def loaded(self):
        reports = self.client.progress_reports.values()
        await eventually(lambda: any(values and values[-1].kind == "end" for values in reports))

    def _apply(self, edit):
        self.buffers[edit.document_changes[0].text_document.uri].apply(edit)
        return types.ApplyWorkspaceEditResult(applied=True)


def capabilities(encoding, pulls):
    offered = client_capabilities("visual-studio-code")
    offered.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    offered.text_document.diagnostic = types.DiagnosticClientCapabilities()
    offered.workspace.diagnostics = types.DiagnosticWorkspaceClientCapabilities(refresh_support=pulls)
    return offered


@asynccontextmanager
async def start(home, *, model=False, encoding="utf-16", pulls=False, offered=None, options=None):
    """A server with no model starts in a fraction of the time, and still finds plain misspellings."""
    editor = Editor(home, encoding)
    arguments = [] if model else ["--model-dir", str(home / "no-model")]
    await editor.client.start_io(SERVER, "--stdio", *arguments, env=environment(home))
    try:
        params = types.InitializeParams(
            offered or capabilities(encoding, pulls), initialization_options=options
        )
        editor.server = (await editor.client.initialize_session(params)).capabilities
        yield editor
    finally:
        await editor.client.shutdown_session()
        await editor.client.stop()
