import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corrigo.cli.walk import walk


def _checked(corrigo, *paths):
    run = corrigo("check", "--output", "json", *paths)
    assert run.err == ""
    return [finding["path"] for finding in run.json]


def test_a_walk_takes_only_the_projects_own_known_text(corrigo, write, tmp_path):
    names = "a.md .github/b.md docs/c.txt d.unknown .git/e.txt node_modules/f.md env/g.md env/pyvenv.cfg"
    for name in names.split():
        write(name)
    write("corrigo-words.txt", "# I did not recieve it.\n")
    Path("link.txt").symlink_to(write(tmp_path / "outside.txt"))
    Path("loop").symlink_to(".")
    os.mkfifo("pipe.txt")
    assert _checked(corrigo, ".", "a.md", "./docs") == ["a.md", ".github/b.md", "docs/c.txt"]


def test_a_walk_says_what_it_cannot_check(corrigo, write):
    write("video.ts", b"See you tommorow.\0")
    assert corrigo("check", ".") == (
        0,
        "",
        "corrigo: skipped video.ts: a binary file, or text that is not saved as UTF-8\n",
    )
    write("wide.txt", "Hello.".encode("utf-16"))
    assert corrigo("check", ".").status == 2


def test_ignored_paths_are_checked_when_named(corrigo, write):
    write(".git/info/exclude", "mine.txt")
    write(".gitignore", "\ufeffbuild/\r\n!\r\n/docs/draft.txt\r\n")
    for name in ("build/a.txt", "docs/draft.txt", "docs/mine.txt", "docs/b.txt"):
        write(name)
    assert _checked(corrigo, ".") == _checked(corrigo, "docs") == ["docs/b.txt"]
    assert _checked(corrigo, "build", "docs/draft.txt") == ["build/a.txt", "docs/draft.txt"]


@pytest.fixture
def repository(write):
    subprocess.run(["git", "init", "-q"], check=True)
    for name in "a.md b.txt d/a.md d/b.txt d/e/a.md d/e/d/b.txt e/a.md e/d".split():
        write(name)


_patterns = st.lists(
    st.builds(
        "{}{}{}".format,
        st.sampled_from(["", "", "!", "/", "!/"]),
        st.lists(
            st.sampled_from(["d", "e", "*", "**", "*.md", "b.txt", "[^b].*", "\\d", "?"]),
            min_size=1,
            max_size=3,
        ).map("/".join),
        st.sampled_from(["", "", "/"]),
    ),
    max_size=4,
).map("\n".join)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(_patterns, _patterns)
def test_the_walk_agrees_with_git(repository, write, outer, inner):
    write(".gitignore", outer)
    write("d/.gitignore", inner)
    command = ["git", "ls-files", "--others", "--exclude-per-directory=.gitignore"]
    listed = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    assert sorted(map(str, walk(Path(), lambda _: True, pytest.fail))) == sorted(listed)
