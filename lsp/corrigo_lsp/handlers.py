"""The messages that start and end a session, and keep documents, settings and diagnostics in step."""

from lsprotocol import types

from corrigo_lsp import actions, commands
from corrigo_lsp.completion import complete
from corrigo_lsp.document import Document
from corrigo_lsp.hover import hover
from corrigo_lsp.marks import as_json
from corrigo_lsp.protocol import Json, json_object
from corrigo_lsp.server import Server


def register(server: Server) -> None:
    # pygls's own handlers would keep a copy of each text, and a record of every edit.
    for method in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_CHANGE,
        types.TEXT_DOCUMENT_DID_CLOSE,
    ):
        del server.protocol.fm.builtin_features[method]
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(did_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(did_close)
    server.feature(types.INITIALIZE)(initialize)
    server.feature(types.SHUTDOWN)(shut_down)
    server.feature(types.EXIT)(exit_now)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(did_save)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(did_change_configuration)
    server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(did_change_folders)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, actions.OPTIONS)(actions.code_actions)
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover)
    server.feature(types.TEXT_DOCUMENT_COMPLETION)(complete)
    for name, command in commands.COMMANDS.items():
        server.command(name)(command)


def initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.editor_settings.initialize(params.initialization_options)
    # A client that cannot be told to pull again would never see a long document fill in, or a word accepted.
    if ls.client_has("text_document.diagnostic") and ls.client_has("workspace.diagnostics.refresh_support"):
        ls.is_pulled = True
        options = types.DiagnosticOptions(False, False, identifier="corrigo")
        ls.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(pull_diagnostics)
    ls.watch()


def shut_down(ls: Server, _params: None) -> None:
    ls.is_shut_down = True
    while ls.documents:
        ls.documents.popitem()[1].close()


def exit_now(ls: Server, _params: None) -> None:
    ls.shutdown()


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    _forget(ls, params.text_document.uri)
    document = ls.documents[params.text_document.uri] = Document(ls, params.text_document)
    ls.model.allow_retry()
    ls.completion_model.allow_retry()
    document.check()


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.documents.get(params.text_document.uri):
        document.change(params.text_document.version, params.content_changes)


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    if document := ls.documents.get(params.text_document.uri):
        ls.spawn(document.saved())


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if (document := _forget(ls, params.text_document.uri)) and not ls.is_pulled:
        ls.push(document.uri, document.version, as_json([]))


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    ls.editor_settings.change(params.settings)
    ls.spawn(ls.refresh_all())


def did_change_folders(ls: Server, _params: types.DidChangeWorkspaceFoldersParams) -> None:
    for uri in ls.documents:
        ls.editor_settings.forget(uri)
    ls.spawn(ls.refresh_all())


async def pull_diagnostics(ls: Server, params: types.DocumentDiagnosticParams) -> Json:
    document = ls.documents.get(params.text_document.uri)
    if not (document and (publication := await document.published())):
        return json_object(kind="full", items=[])
    document.pulled_version = publication.version
    if publication.id == params.previous_result_id:
        return json_object(kind="unchanged", resultId=publication.id)
    return json_object(kind="full", resultId=publication.id, items=publication.diagnostics)


def _forget(ls: Server, uri: str) -> Document | None:
    ls.editor_settings.forget(uri)
    if document := ls.documents.pop(uri, None):
        document.close()
    return document
