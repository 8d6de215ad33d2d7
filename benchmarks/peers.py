"""Runs LanguageTool and Harper, each at its best: no style advice and no alarm on British spelling."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corrigo import Category, Finding
from corrigo.english.lexicon import load_lexicon

Peer = Callable[[str], list[Finding]]

_STYLE = {"STYLE", "REDUNDANCY", "TYPOGRAPHY", "BRITISH_ENGLISH", "REPETITIONS_STYLE", "PLAIN_ENGLISH"}
_STYLE |= {"Style", "Readability", "Enhancement", "Formatting", "Redundancy", "Regionalism"}


@contextmanager
def languagetool(ltex: Path) -> Iterator[Peer]:
    """`ltex` is where conda-forge's ltex-ls is installed, which has LanguageTool and Java inside."""
    limits = [f"-Djdk.xml.{name}=0" for name in ("totalEntitySizeLimit", "entityExpansionLimit")]
    source = Path(__file__).with_name("LanguageToolFindings.java")
    command = [str(ltex / "bin/java"), *limits, "-cp", f"{ltex}/libexec/ltex-ls/lib/*", str(source)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as java:

        def check(text: str) -> list[Finding]:
            assert java.stdout
            print(json.dumps(text), file=java.stdin, flush=True)
            return [_finding(**match) for match in json.loads(java.stdout.readline())]

        yield check


def harper() -> Peer:
    from harper import Language, Linter, SuggestionKind

    linter = Linter()

    def finding(lint: Any) -> Finding:
        fixes = [
            lint.problem_text * (suggestion.kind == SuggestionKind.INSERT_AFTER) + suggestion.replacement_text
            for suggestion in lint.suggestions[:5]
        ]
        return _finding(lint.span.start, lint.span.end, lint.lint_kind, fixes)

    return lambda text: [finding(lint) for lint in linter.lint(text, language=Language.PLAINTEXT)]


def errors_only(text: str, findings: list[Finding]) -> list[Finding]:
    """The corpora mark errors, in either spelling of English, and nothing else."""
    lexicon = load_lexicon()
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: (finding.start, finding.end)):
        word = text[finding.start : finding.end]
        is_british = lexicon.knows(word, "en-GB") and not lexicon.knows(word, "en-US")
        if finding.rule not in _STYLE and not is_british and not (kept and kept[-1].overlaps(finding)):
            kept.append(finding)
    return kept


def _finding(start: int, end: int, kind: str, replacements: list[str]) -> Finding:
    return Finding(start, end, tuple(replacements), kind, Category.GRAMMAR, "", 1.0)
