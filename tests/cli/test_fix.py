import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from corrigo import Check

WRONG = "\ufeffI did not recieve it.\r\n\r\nIt is \f late 😀.\n\rWe will recieve it soon."
RIGHT = WRONG.replace("recieve", "receive")


@pytest.fixture
def doubtful(monkeypatch):
    """The engine's real findings, none of them certain."""
    findings = Check.findings
    monkeypatch.setattr(Check, "findings", lambda self: [replace(f, certain=False) for f in findings(self)])


def test_every_other_byte_the_mode_and_the_link_stay(corrigo, write, project):
    real = write("real.txt", WRONG)
    real.chmod(0o750)
    Path("link.txt").symlink_to(real)
    assert corrigo("fix", "link.txt", "real.txt") == (0, "", "Fixed 2 findings in 1 file.\n")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (RIGHT.encode(), 0o750)
    assert Path("link.txt").is_symlink()
    assert len(list(project.iterdir())) == 2


def test_doubtful_findings_are_left_and_the_file_is_not_touched(corrigo, write, doubtful):
    path = write("a.txt", WRONG)
    before = path.stat()
    assert corrigo("fix", "a.txt").status == 1
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_standard_input_passes_through(corrigo, write):
    write("corrigo.toml", 'exclude = ["old.txt"]')
    assert corrigo("fix", "-", stdin=WRONG).out == RIGHT
    assert corrigo("fix", "-", stdin=RIGHT).out == RIGHT
    assert corrigo("fix", "--stdin-filename", "old.txt", "-", stdin=WRONG).out == WRONG


@pytest.mark.parametrize("on_github", [False, True])
@pytest.mark.parametrize("name", ["a.txt", 'my notes/é"\n.txt'])
def test_a_diff_writes_nothing_and_git_applies_it(corrigo, write, monkeypatch, name, on_github):
    if on_github:
        monkeypatch.setenv("GITHUB_ACTIONS", "true")
    path = write(name, WRONG)
    run = corrigo("fix", "--diff", ".")
    assert (run.status, path.read_bytes()) == (1, WRONG.encode())
    assert run.out.startswith("::stop-commands::" if on_github else "--- ")
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=run.out.encode(), check=True)
    assert path.read_bytes() == RIGHT.encode()


def test_a_file_that_changed_meanwhile_is_left_alone(corrigo, write, checker, monkeypatch):
    changed, other = write("a.txt", WRONG), write("b.txt", WRONG)
    finish = checker.finish
    monkeypatch.setattr(checker, "finish", lambda checks: write(changed, "Newer.") and finish(checks))
    run = corrigo("fix", ".")
    assert run.status == 2
    assert "a.txt: changed while" in run.err
    assert (changed.read_text(), other.read_bytes()) == ("Newer.", RIGHT.encode())


@pytest.mark.parametrize(
    ("answers", "words", "status"),
    [
        ("1\n1\n", ("receive", "receive"), 0),
        ("\nwhat\ne\nget\n", ("recieve", "get"), 1),
        ("1\nq\n", ("receive", "recieve"), 1),
        ("1\n", ("receive", "recieve"), 1),
        ("a\n", ("recieve", "recieve"), 0),
    ],
)
def test_interactive(corrigo, write, doubtful, answers, words, status):
    path = write("a.txt", WRONG)
    assert corrigo("fix", "--interactive", "a.txt", stdin=answers).status == status
    assert path.read_bytes().decode() == WRONG.replace("recieve", "{}").format(*words)
    assert Path("corrigo-words.txt").exists() == (answers == "a\n")


def test_an_interactive_diff_writes_no_dictionary(corrigo, write, doubtful, project):
    path = write("a.txt", WRONG)
    run = corrigo("fix", "--interactive", "--diff", "a.txt", stdin="a\n1\n")
    assert run.out.count("receive") == 1
    assert (list(project.iterdir()), path.read_bytes()) == ([project / "a.txt"], WRONG.encode())


def test_interactive_needs_standard_input_for_itself(corrigo):
    assert corrigo("fix", "--interactive", "-").status == 2
