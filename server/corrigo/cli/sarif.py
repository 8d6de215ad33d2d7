"""Findings as a SARIF 2.1.0 log."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from corrigo.cli.source import Source
from corrigo.cli.survey import Survey
from corrigo.config import Severity
from corrigo.finding import Finding, Rule

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}


def log(findings: Iterable[tuple[Source, Finding]], survey: Survey) -> dict[str, Any]:
    from importlib.metadata import version

    rules_of = cache(lambda settings: {rule.id: rule for rule in survey.checker.rules(settings)})
    results, rules = [], {}
    for source, finding in findings:
        results.append(_result(source, finding))
        if rule := rules_of(source.target.configuration.settings).get(finding.rule):
            rules[rule.id] = _descriptor(rule)
    notifications = [{"level": "error", "message": _message(error)} for error in survey.errors]
    run = {
        "tool": {"driver": {"name": "Corrigo", "version": version("corrigo"), "rules": list(rules.values())}},
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "defaultEncoding": "utf-8",
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(source: Source, finding: Finding) -> dict[str, Any]:
    path = Path(source.target.name_from(Path.cwd()))
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    start, end = source.position(finding.start), source.position(finding.end)
    region = {
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    }
    changes = (
        {
            "artifactLocation": artifact,
            "replacements": [{"deletedRegion": region, "insertedContent": {"text": fix}}],
        }
        for fix in dict.fromkeys(finding.replacements)
    )
    return {
        "ruleId": finding.rule,
        "level": _LEVELS.get(source.target.configuration.severity(finding), "note"),
        "message": _message(finding.message),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "fixes": [{"artifactChanges": [change]} for change in changes],
    }


def _descriptor(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "shortDescription": _message(rule.description),
        "help": _message(f"Wrong: {rule.wrong}\nRight: {rule.right}"),
        "properties": {"tags": [rule.category]},
    }


def _message(text: str) -> dict[str, str]:
    """Braces would be read as a placeholder, and "[text](target)" as a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
