"""Fixes as edits that the editor applies only to the version that was checked."""

from collections.abc import Iterable

from lsprotocol import types

from corrigo_lsp.document import Document
from corrigo_lsp.marks import Mark
from corrigo_lsp.report import Report
from corrigo_lsp.server import Server
from corrigo_lsp.text import as_range


def replacing(ls: Server, document: Document, fixes: Iterable[tuple[Mark, str]]) -> types.WorkspaceEdit:
    edits = [types.TextEdit(as_range(mark.start, mark.end), replacement) for mark, replacement in fixes]
    kinds = ("document_changes", "resource_operations")
    if not any(ls.client_has(f"workspace.workspace_edit.{kind}") for kind in kinds):
        return types.WorkspaceEdit(changes={document.uri: edits})
    target = types.OptionalVersionedTextDocumentIdentifier(uri=document.uri, version=document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, edits)])


def certain_fixes(report: Report | None) -> list[tuple[Mark, str]]:
    marks = report.marks if report else []
    return [
        (mark, mark.finding.replacements[0]) for mark in marks if mark.finding.certain and not mark.is_ignored
    ]
