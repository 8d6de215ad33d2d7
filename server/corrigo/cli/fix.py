"""`corrigo fix`"""

import os
import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import unified_diff
from pathlib import Path

from corrigo import files
from corrigo.cli.review import Review
from corrigo.cli.source import Source
from corrigo.cli.survey import STDIN, Survey
from corrigo.cli.terminal import Exit, counted, note, write_verbatim
from corrigo.errors import InputError
from corrigo.finding import apply_fixes


def run(options: Namespace) -> Exit:
    if options.interactive and STDIN in options.paths:
        raise InputError("--interactive takes its answers from standard input, so the text must be in a file")
    survey = Survey(options)
    review = Review(survey) if options.interactive else None
    fixed = left = 0
    with _no_workflow_commands(options.diff):
        for source, findings in survey.results():
            chosen = [finding for finding in findings if finding.certain and finding.replacements]
            doubtful = [finding for finding in findings if not (finding.certain and finding.replacements)]
            if review:
                approved, doubtful = review.ask(source, doubtful, may_write=not options.diff)
                chosen += approved
            left += len(doubtful)
            try:
                _deliver(source, apply_fixes(source.text, chosen), options.diff)
                fixed += len(chosen)
            except InputError as error:
                survey.fail(error)
            if review and review.over:
                break
    advice = (
        f" {left:,} left for you to judge: see `corrigo check` or `corrigo fix --interactive`."
        if left
        else ""
    )
    note(f"{'Would fix' if options.diff else 'Fixed'} {counted(fixed, 'finding')} {survey.extent()}.{advice}")
    return survey.status(left + fixed if options.diff else left)


def _deliver(source: Source, text: str, as_diff: bool) -> None:
    if as_diff:
        write_verbatim(_patch(source, text))
    elif source.target.path is None:
        write_verbatim(text)
    elif text != source.text:
        files.replace_text(source.target.path, source.text, text)


def _patch(source: Source, text: str) -> str:
    """For `git apply` and `patch -p1`, which end lines at a line feed only."""
    name = source.target.name_from(Path.cwd()).removeprefix("/")
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", version) for version in (source.text, text))
    lines = unified_diff(old, new, _quoted(f"a/{name}"), _quoted(f"b/{name}"))
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _quoted(name: str) -> str:
    if re.fullmatch(r"[\w./-]+", name):
        return name
    escaped = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}"
        for byte in os.fsencode(name)
    )
    return f'"{"".join(escaped)}"'


@contextmanager
def _no_workflow_commands(as_diff: bool) -> Iterator[None]:
    """A patch quotes lines exactly, so GitHub's runner is told to obey none. Patch tools skip the marks."""
    if not (as_diff and os.environ.get("GITHUB_ACTIONS")):
        yield
        return
    token = os.urandom(16).hex()
    print(f"::stop-commands::{token}")
    try:
        yield
    finally:
        print(f"::{token}::")
