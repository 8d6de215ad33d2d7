"""Code actions. They are made from the latest report and never start a check."""

import json
from collections.abc import Iterator

from lsprotocol import types

from corrigo import Category
from corrigo_lsp import commands
from corrigo_lsp.document import Document
from corrigo_lsp.edits import certain_fixes, replacing
from corrigo_lsp.marks import Mark
from corrigo_lsp.report import Report
from corrigo_lsp.server import Server
from corrigo_lsp.text import as_range

_QUICK_FIX, _FIX_ALL = types.CodeActionKind.QuickFix.value, "source.fixAll.corrigo"
OPTIONS = types.CodeActionOptions(code_action_kinds=[_QUICK_FIX, _FIX_ALL])

_PATIENCE = 1.0  # Seconds to wait for the check of the latest edit. An editor may be holding up a save.
_MOST_FINDINGS = 5  # A selection can span thousands.


async def code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    only = params.context.only
    wanted = [
        kind
        for kind in (_QUICK_FIX, _FIX_ALL)
        if not only or any(not parent or f"{kind}.".startswith(f"{parent}.") for parent in only)
    ]
    if not (wanted and (document := ls.documents.get(params.text_document.uri))):
        return []
    text = document.text
    report = await document.report(_PATIENCE, final=wanted == [_FIX_ALL])
    if not report or report.text is not text:
        return []
    marks = report.at(params.range)[:_MOST_FINDINGS] if _QUICK_FIX in wanted else []
    actions = [action for mark in marks for action in _quick_fixes(ls, document, report, mark)]
    # Offered on every line, it would light the editor's bulb throughout the document.
    if _FIX_ALL in wanted and (only or marks) and (fixes := certain_fixes(report)):
        action = types.CodeAction("Fix all that is nearly certain", _FIX_ALL)
        if only and report.is_final:
            action.edit = replacing(ls, document, fixes)
        else:
            action.command = types.Command(action.title, commands.FIX_ALL, arguments=[document.uri])
        actions.append(action)
    return actions


def _quick_fixes(ls: Server, document: Document, report: Report, mark: Mark) -> Iterator[types.CodeAction]:
    details = json.loads(mark.details)
    details["severity"] = types.DiagnosticSeverity(details["severity"])
    diagnostic = types.Diagnostic(as_range(mark.start, mark.end), **details)
    finding, shown = mark.finding, _quoted(mark.text)

    def running(title: str, command: str, *arguments: object) -> types.CodeAction:
        call = types.Command(title, command, arguments=[document.uri, *arguments])
        return types.CodeAction(title, _QUICK_FIX, [diagnostic], command=call)

    for rank, replacement in enumerate(finding.replacements):
        title = f"Replace with {_quoted(replacement)}" if replacement else f"Remove {shown}"
        edit = replacing(ls, document, [(mark, replacement)])
        yield types.CodeAction(title, _QUICK_FIX, [diagnostic], is_preferred=rank == 0, edit=edit)
    has_project = report.conditions.configuration.root is not None
    if finding.category is Category.SPELLING and len(mark.text.split()) == 1:
        if has_project:
            yield running(f"Add {shown} to the project's dictionary", commands.ADD_WORD, mark.text, "project")
        yield running(f"Add {shown} to your dictionary", commands.ADD_WORD, mark.text, "user")
    yield running(f"Ignore {shown} here", commands.IGNORE, sorted(mark.fingerprints(report.text)))
    if has_project:
        yield running(
            f"Turn off {finding.rule} in this project", commands.DISABLE_RULE, finding.rule, "project"
        )
    yield running(f"Turn off {finding.rule} everywhere", commands.DISABLE_RULE, finding.rule, "user")


def _quoted(text: str) -> str:
    """A title has one line."""
    return f"“{' '.join(text.splitlines())}”"
