"""Explains the finding under the pointer, with its rule's example."""

import re
from collections.abc import Callable

from lsprotocol import types

from corrigo import Finding, Rule
from corrigo_lsp.server import Server
from corrigo_lsp.text import as_range
from corrigo_lsp.threads import Lane

_PATIENCE = 1.0  # Seconds to wait for the check of the latest edit.
# What could start markup, an entity, an icon or a bare link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$#@]|:(?=//)|(?<=www)\.")


async def hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    document = ls.documents.get(params.text_document.uri)
    report = await document.report(_PATIENCE) if document else None
    if not (report and (marks := report.at(types.Range(params.position, params.position)))):
        return None
    mark = marks[-1]  # Where two marks meet, the character under the pointer is the later one's.
    rules = await Lane.FILES.run(ls.checker.rules, report.conditions.configuration.settings)
    rule = next((rule for rule in rules if rule.id == mark.finding.rule), None)
    if types.MarkupKind.Markdown in (ls.client_has("text_document.hover.content_format") or ()):
        content = types.MarkupContent(types.MarkupKind.Markdown, _explanation(mark.finding, rule, _escaped))
    else:
        content = types.MarkupContent(types.MarkupKind.PlainText, _explanation(mark.finding, rule, str))
    return types.Hover(content, as_range(mark.start, mark.end))


def _explanation(finding: Finding, rule: Rule | None, literal: Callable[[str], str]) -> str:
    parts = [literal(finding.message)]
    if rule:
        parts.append(literal(f"{rule.description} ({finding.category}: {rule.id})"))
        parts.append(f"- Wrong: {literal(rule.wrong)}\n- Right: {literal(rule.right)}")
    return "\n\n".join(parts)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))
