import os
import re

import pytest
from wcwidth import wcswidth

HOSTILE_NAMES = ["::error::a\n::error::b\x1b[2J.txt", "##[error],%0A.txt", os.fsdecode(b"caf\xe9.txt")]


def test_text_shows_the_line_an_underline_and_the_fix(corrigo, write):
    write("a.txt", "Hello.\r\n\r\nSee you tommorow.\r\n")
    run = corrigo("check", "a.txt")
    heading, line, underline, _ = run.out.splitlines()
    assert heading.startswith("a.txt:3:9: information: ")
    assert line == "    3 | See you tommorow."
    assert underline.startswith("      |         ^^^^^^^^ tomorrow")
    assert run.err.startswith("1 finding in 1 file.")


@pytest.mark.parametrize(
    "before",
    ["\t", "(東京) ", "👩‍👩‍👧 ❤️ 🇬🇧 ", "Cafe\u0301! ", "\x07\u202e ", "It is late. " * 9000],
    ids=range(6),
)
def test_the_underline_lies_under_the_word(corrigo, before):
    run = corrigo("check", "-", stdin=f"{before}See you tommorow. {'It is late. ' * 50}")
    _, line, underline, _ = run.out.splitlines()
    assert wcswidth(line[: line.index("tommorow")]) == underline.index("^")
    assert underline.count("^") == 8
    assert len(line) < 135


@pytest.mark.parametrize("output", ["text", "json", "github", "sarif"])
def test_names_and_text_cannot_give_commands(corrigo, write, output):
    for name in HOSTILE_NAMES:
        write(name, "::error:: \x1b]0;title\x07 \x9b2J ##[error] \u2028 \u202e. See you tommorow.")
    run = corrigo("check", "--output", output, *HOSTILE_NAMES, "gone\n::error::x\x1b")
    printed = run.out + run.err
    assert all(line.isprintable() for line in printed.split("\n"))
    assert "##[" not in printed
    commands = set(re.findall(r"^\s*::\w*", printed, re.MULTILINE))
    assert commands == ({"::notice"} if output == "github" else set())


def test_github_annotations_are_placed_from_the_repositorys_root(corrigo, write, project, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(project.parent))
    write("corrigo.toml", 'severity.spelling = "error"')
    write("a,b:c.txt", "See you tommorow. It is in the\nthe box.")
    first, second = corrigo("check", "--output", "github", "a,b:c.txt").out.splitlines()
    assert first.startswith("::error file=project/a%2Cb%3Ac.txt,line=1,endLine=1,col=9,endColumn=16,title=")
    assert "Suggested: tomorrow" in first
    assert second.startswith("::notice file=project/a%2Cb%3Ac.txt,line=1,endLine=2,title=")


def test_sarif(corrigo, write):
    write("corrigo.toml", 'severity.spelling = "warning"')
    write("my notes/é.txt", "\ufeff😀 See you tommorow.")
    log = corrigo("check", "--output", "sarif", "my notes", "{gone}").json
    [run] = log["runs"]
    [result] = run["results"]
    assert (log["version"], run["columnKind"], result["level"]) == ("2.1.0", "unicodeCodePoints", "warning")
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]]
    region = {"startLine": 1, "startColumn": 11, "endLine": 1, "endColumn": 19}
    assert result["locations"] == [
        {"physicalLocation": {"artifactLocation": {"uri": "my%20notes/%C3%A9.txt"}, "region": region}}
    ]
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "tomorrow"}}
    ]
    [invocation] = run["invocations"]
    assert not invocation["executionSuccessful"]
    assert invocation["toolExecutionNotifications"][0]["message"]["text"].startswith("{{gone}}: ")
