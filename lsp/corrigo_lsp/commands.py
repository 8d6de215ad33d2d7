"""Commands run in the server, so that they work in an editor with no plugin."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from corrigo import CorrigoError
from corrigo.config import Scope
from corrigo_lsp.document import Document
from corrigo_lsp.edits import certain_fixes, replacing
from corrigo_lsp.server import Server
from corrigo_lsp.threads import Lane

ADD_WORD = "corrigo.addToDictionary"
DISABLE_RULE = "corrigo.disableRule"
IGNORE = "corrigo.ignoreFinding"
FIX_ALL = "corrigo.fixAll"


async def add_word(ls: Server, uri: str, word: str, scope: Scope) -> None:
    await _store(
        ls, uri, lambda d: ls.resolver.add_words([word], scope, d.path, workspace=ls.folder_of(d.path))
    )


async def disable_rule(ls: Server, uri: str, rule: str, scope: Scope) -> None:
    await _store(
        ls, uri, lambda d: ls.resolver.disable_rule(rule, scope, d.path, workspace=ls.folder_of(d.path))
    )


async def ignore(ls: Server, uri: str, hashes: list[str]) -> None:
    await _store(ls, uri, lambda document: document.ignored.add(frozenset(hashes)))


async def restore_ignored(ls: Server, uri: str) -> None:
    await _store(ls, uri, lambda document: document.ignored.clear())


async def fix_all(ls: Server, uri: str) -> None:
    if not (document := _open_document(ls, uri)):
        return
    text = document.text
    fixes = certain_fixes(await document.report(None, final=True))
    # What was typed while the check finished is not what the user asked to have fixed.
    if fixes and document.text is text:
        edit = types.ApplyWorkspaceEditParams(replacing(ls, document, fixes), label="Corrigo: fix all")
        await ls.workspace_apply_edit_async(edit)


COMMANDS: dict[str, Callable[..., Any]] = {
    ADD_WORD: add_word,
    DISABLE_RULE: disable_rule,
    IGNORE: ignore,
    "corrigo.restoreIgnored": restore_ignored,
    FIX_ALL: fix_all,
}


async def _store(ls: Server, uri: str, write: Callable[[Document], object]) -> None:
    if document := _open_document(ls, uri):
        try:
            await Lane.FILES.run(write, document)
        except CorrigoError as error:
            ls.warn(str(error))
        await ls.refresh_all()


def _open_document(ls: Server, uri: str) -> Document | None:
    if uri not in ls.documents:
        ls.warn(f"{uri} is not a document that is being checked")
    return ls.documents.get(uri)
