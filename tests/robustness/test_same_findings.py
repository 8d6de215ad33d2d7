"""One document gets the same findings through every interface, in any company, from cold or warm caches."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict

import pytest

from benchmarks.lsp_harness import launched_session
from benchmarks.web_harness import connect, launched_server, post_check
from corrigo import Checker
from tests.lsp.editor import position

DOCUMENT = (
    "\ufeff# A day at the habour 😀\r\n\r\n"
    "Yesterday we goes to the harbour with `ferry --fast`, and my *freind* Zorblat\r\n"
    "bought a apple. She don’t like the the colour of it. There is many boats in the café’s window.\r\n\r\n"
    "- We will recieve [the tickets](https://example.org/tickets) tommorow.\r\n"
    "- Zorblat said that he has went their before , but I am not agree with him.\r\n\r\n"
    "I look forward to hear from you. Their going to be more happier then ever.\r\n"
)
# They share words and whole sentences with it, but give other evidence of dialect and of names.
NEIGHBOURS = [
    "My favorite color is gray. Tommorow and Tommorow is a play. I look forward to hear from you.",
    "She don't like the the colour of it. Use `freind` and `habour` to recieve it.",
    "This sentence goes on " + "and on " * 40 + "for a very long times.",
    "",
]


def as_json(findings):
    return json.loads(json.dumps([asdict(finding) for finding in findings]))


@pytest.fixture(scope="module")
def expected():
    """Alone, in a checker that has seen nothing."""
    findings = Checker().check(DOCUMENT, format="markdown")
    assert {"spelling", "grammar", "duplication"} <= {finding.category for finding in findings}
    return as_json(findings)


@pytest.mark.parametrize("cached_sentences", [1, 1000])
def test_python(expected, cached_sentences):
    checker = Checker(cached_sentences=cached_sentences)
    batch = checker.check_all([*NEIGHBOURS, DOCUMENT, *NEIGHBOURS], format="markdown")
    assert as_json(batch[len(NEIGHBOURS)]) == expected
    assert as_json(checker.check(DOCUMENT, format="markdown")) == expected


def test_the_command_line(expected, tmp_path):
    for number, text in enumerate([*NEIGHBOURS, DOCUMENT]):
        (tmp_path / f"{number}.md").write_bytes(text.encode())
    name = f"{len(NEIGHBOURS)}.md"
    # The settings are in the results cache's key, so this makes it cold.
    (tmp_path / "corrigo-words.txt").write_text(os.urandom(8).hex())
    command = [sys.executable, "-m", "corrigo", "check", "--output", "json"]
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "none")}
    for arguments in (["--no-cache", name], ["."], [name]):
        run = subprocess.run([*command, *arguments], stdout=subprocess.PIPE, cwd=tmp_path, env=environment)
        rows = [row for row in json.loads(run.stdout) if row["path"] == name]
        assert [{field: row[field] for field in expected[0]} for row in rows] == expected


def test_http(expected):
    def check(text):
        with closing(connect(url)) as connection:
            return json.load(post_check(connection, text=text, format="markdown"))["findings"]

    with launched_server() as url, ThreadPoolExecutor(len(NEIGHBOURS) + 1) as clients:
        assert list(clients.map(check, [*NEIGHBOURS, DOCUMENT]))[-1] == expected
        assert check(DOCUMENT) == expected


def test_the_language_server(expected):
    """The protocol has no place for the confidence, but fix-all shows which findings are certain."""

    def range_of(finding):
        ends = {end: position(DOCUMENT, finding[end]) for end in ("start", "end")}
        return {end: {"line": at.line, "character": at.character} for end, at in ends.items()}

    def edits(where, kind):
        context = {"diagnostics": [], "only": [kind]}
        document = {"uri": session.uri}
        actions = session.request(
            "textDocument/codeAction", textDocument=document, range=where, context=context
        )
        return [
            edit for action in actions if "edit" in action for edit in action["edit"]["changes"][session.uri]
        ]

    def assert_same():
        session.finish()
        shown = [(found["range"], found["code"], found["message"]) for found in session.latest]
        assert shown == [(range_of(finding), finding["rule"], finding["message"]) for finding in expected]
        for finding in expected:
            where = range_of(finding)
            fixes = [edit["newText"] for edit in edits(where, "quickfix") if edit["range"] == where]
            assert fixes == finding["replacements"]
        certain = [range_of(finding) for finding in expected if finding["certain"]]
        assert [edit["range"] for edit in edits(certain[0], "source.fixAll")] == certain

    with launched_session() as session:
        session.open(DOCUMENT, "markdown")
        assert_same()
        for text in NEIGHBOURS:
            session.open(text, "markdown")
            session.finish()
        session.open(DOCUMENT.replace("Yesterday", "Today"), "markdown")
        session.finish()
        session.edit(2, 0, len("Today"), "Yesterday")
        assert_same()
