import errno
import os
import signal
import subprocess
import sys

import pytest

from corrigo import files
from corrigo.dictionary import append_words, read_words
from corrigo.errors import InputError


def test_words_go_to_the_root_of_the_project_or_to_the_user(resolver, user, project, write):
    path = project / "a/b/c.md"
    assert resolver.add_words(["one"], "user", path) == user / "corrigo-words.txt"
    assert resolver.resolve(path, workspace=project).root == project
    write(project / "corrigo-words.txt", "")
    write(project / "a/.git/HEAD", "")
    assert resolver.add_words(["two"], "project", path, workspace=project) == project / "a/corrigo-words.txt"
    assert resolver.resolve(path).settings.words == {"one", "two"}
    with pytest.raises(InputError, match="no project"):
        resolver.add_words(["three"], "project")


def test_an_added_word_covers_its_forms_and_becomes_a_candidate(resolver, checker, project):
    text = "Tommorow we leave, and tommorow's plan is the same as tommorow’s."
    assert len(checker.check(text)) == 3
    resolver.add_words(["tommorow", "frobnicate"], "project", project)
    settings = resolver.resolve(project).settings
    assert checker.check(text, settings=settings) == []
    [finding] = checker.check("We need to frobnicte the data first.", settings=settings)
    assert finding.replacements[0] == "frobnicate"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "it's\nzorb\n"),
        ("# Mine\nzorb", "# Mine\nzorb\nit's\n"),
        ("\ufeffit’s\r\n", "\ufeffit’s\r\nzorb\r\n"),
        ("a\r\nb\n", "a\r\nb\nit's\nzorb\n"),
    ],
)
def test_adding_keeps_what_the_dictionary_holds(project, write, before, after):
    path = write(project / "words", before)
    append_words(path, ["it’s", "zorb", "zorb"])
    assert path.read_bytes() == after.encode()


@pytest.mark.parametrize("word", ["", "two words", "a\nb", "#tag", "\x9b"])
def test_only_words_are_added(project, word):
    with pytest.raises(InputError, match="not one word"):
        append_words(project / "words", [word])
    assert not (project / "words").exists()


def test_a_wrongly_encoded_dictionary_is_not_overwritten(project, write):
    path = write(project / "words", b"caf\xe9\n")
    with pytest.raises(InputError, match="not UTF-8"):
        append_words(path, ["zorb"])
    assert path.read_bytes() == b"caf\xe9\n"


def _adder(path, code):
    prelude = "import os, sys, pathlib\nfrom corrigo.dictionary import *\npath = pathlib.Path(sys.argv[1])\n"
    return subprocess.Popen([sys.executable, "-c", prelude + code, path])


def test_processes_lose_none_of_each_others_words(project):
    path = project / "words"
    adders = [_adder(path, f"for n in range(40): append_words(path, [f'{name}{{n}}'])") for name in "abc"]
    assert [adder.wait() for adder in adders] == [0, 0, 0]
    assert read_words(path) == {f"{name}{n}" for name in "abc" for n in range(40)}


def test_a_process_killed_while_writing_loses_nothing_and_holds_no_lock(project, write):
    path = write(project / "words", "old\n")
    killed = _adder(path, "os.fsync = lambda _: os.kill(os.getpid(), 9)\nappend_words(path, ['lost'])")
    assert killed.wait() == -signal.SIGKILL
    append_words(path, ["new"])
    assert path.read_text() == "old\nnew\n"


def test_a_full_disk_leaves_the_file_and_no_draft(project, write, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write(project / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"a\.txt: cannot write: No space left"):
        files.replace_text(path, "old", "new")
    assert (path.read_text(), list(project.iterdir())) == ("old", [path])


def test_a_home_that_cannot_be_written_is_named(resolver, user, write):
    write(user.parent, "a file where the folder should be")
    with pytest.raises(InputError, match=r"corrigo-words\.txt: cannot write"):
        resolver.add_words(["zorb"], "user")


@pytest.mark.parametrize("exists", [True, False])
def test_a_projects_links_are_not_written_through(resolver, project, tmp_path, write, exists):
    outside = write(tmp_path / "outside", "") if exists else tmp_path / "outside"
    for name in ("corrigo.toml", "corrigo-words.txt"):
        (project / name).symlink_to(outside)
    with pytest.raises(InputError, match="symbolic link"):
        resolver.add_words(["zorb"], "project", project)
    with pytest.raises(InputError, match="symbolic link"):
        resolver.disable_rule("spacing", "project", project)
    assert outside.read_text() == "" if exists else not outside.exists()


def test_the_users_own_link_is_kept(resolver, user, tmp_path, write):
    real = write(tmp_path / "dotfiles/words", "old\n")
    user.mkdir(parents=True)
    (user / "corrigo-words.txt").symlink_to(real)
    resolver.add_words(["new"], "user")
    assert real.read_text() == "old\nnew\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("corrigo.toml", "# Why\n[rules]\nspacing = true  # Because\n"),
        ("corrigo.toml", '\ufeff# Why\r\ndialect = "en"\r\n[[overrides]]  # Because\r\npaths = ["x"]\r\n'),
        ("corrigo.toml", "# Why\nrules = { style = true }  # Because"),
        ("corrigo.toml", '# Why\nrules.style = true  # Because\ndialect = "en"\n'),
        ("pyproject.toml", '# Why\n[tool.corrigo]\ndialect = "en"\n\n# Because\n[tool.other]\nkey = 1\n'),
        ("pyproject.toml", '# Why\n[tool]\ncorrigo = { dialect = "en" }  # Because\n'),
        ("pyproject.toml", '# Why\n[tool]\ncorrigo.dialect = "en"  # Because\nother.key = 1\n'),
        (
            "pyproject.toml",
            "# Why\n[tool.corrigo]\n[project]  # Because\n[tool.corrigo.rules]\nstyle = true\n",
        ),
    ],
)
def test_turning_a_rule_off_keeps_the_comments(resolver, project, write, name, text):
    path = write(project / name, text)
    assert resolver.disable_rule("spacing", "project", project / "docs/a.md") == path
    configuration = resolver.resolve(project)
    assert (configuration.settings.disabled, configuration.problems) == ({"spacing"}, ())
    result = path.read_bytes().decode()
    assert result.startswith(text[:6])
    assert "# Because" in result
    assert result.count("\r\n") == (result.count("\n") if "\r" in text else 0)


def test_turning_a_rule_off_creates_the_file(resolver, user, project):
    assert resolver.disable_rule("spacing", "user", project) == user / "corrigo.toml"
    assert resolver.disable_rule("grammar", "project", project) == project / "corrigo.toml"
    assert resolver.resolve(project).settings.disabled == {"spacing", "grammar"}
    with pytest.raises(InputError, match="no such rule"):
        resolver.disable_rule("nonsense-id", "user")


@pytest.mark.parametrize("text", ["dialect = ", "rules = 3"])
def test_a_broken_configuration_is_left_alone(resolver, project, write, text):
    path = write(project / "corrigo.toml", text)
    with pytest.raises(InputError, match=r"corrigo\.toml"):
        resolver.disable_rule("spacing", "project", project)
    assert path.read_text() == text
