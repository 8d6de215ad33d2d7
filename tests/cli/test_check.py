import os
from dataclasses import asdict

import pytest


def test_clean_and_empty_files_pass_in_silence(corrigo, write):
    write("a.txt", "See you tomorrow.\n")
    write("empty.md", "")
    assert corrigo("check", "a.txt", "empty.md") == (0, "", "")
    assert corrigo("check", "--output", "json", "a.txt") == (0, "[]\n", "")


def test_json_holds_the_engines_findings_and_their_places(corrigo, checker, write):
    text = "Hello.\r\n\r\nSee you 😀 tommorow. It is in the the box.\r\n"
    write("a.txt", text)
    run = corrigo("check", "--output", "json", "a.txt")
    assert run.status == 1
    assert run.json == [
        {**asdict(f), "replacements": list(f.replacements), "path": "a.txt", "line": 3, "column": f.start - 9}
        for f in checker.check(text)
    ]
    assert len(run.json) == 2


@pytest.mark.parametrize(
    ("before", "line"), [("", 1), ("\ufeff", 1), ("\ufeffHello.\r\r", 3), ("Hello.\n\r\n", 3), ("\f\n", 2)]
)
def test_lines_and_columns(corrigo, before, line):
    text = f"{before}See you tommorow."
    [finding] = corrigo("check", "--output", "json", "-", stdin=text).json
    assert (finding["line"], finding["column"]) == (line, 9)
    assert text[finding["start"] : finding["end"]] == "tommorow"


def test_bad_files_get_a_line_each_and_the_others_are_checked(corrigo, write):
    write("binary.txt", b"\x89PNG\0\0")
    write("latin.txt", b"Hello.\ncaf\xe9")
    write("wide.txt", "Hello.".encode("utf-16"))
    write("huge.txt", "a" * 5_000_001)
    write("good.txt")
    os.symlink("loop.txt", "loop.txt")  # noqa: PTH211
    bad = {
        "missing.txt": "No such file",
        "binary.txt": "binary",
        "latin.txt": "line 2 is not UTF-8",
        "wide.txt": "not UTF-8",
        "loop.txt": "cannot read",
        "huge.txt": "the limit is 5,000,000",
    }
    run = corrigo("check", "--output", "json", *bad, "good.txt")
    assert (run.status, [finding["path"] for finding in run.json]) == (2, ["good.txt"])
    for line, (name, cause) in zip(run.err.splitlines(), bad.items(), strict=True):
        assert line.startswith(f"corrigo: {name}: ")
        assert cause in line


def test_the_format_comes_from_the_option_or_the_name(corrigo, write):
    text = "Hello.\n\n~~~\nSee you tommorow.\n~~~\n"
    write("a.md", text)
    write("a.unknown", text)
    assert corrigo("check", "a.md").status == 0
    assert corrigo("check", "--format", "text", "a.md").status == 1
    assert corrigo("check", "a.unknown").status == 1
    assert corrigo("check", "--skip-unknown", "a.unknown").status == 0
    assert corrigo("check", "-", stdin=text).status == 1
    assert corrigo("check", "--stdin-filename", "b.md", "-", stdin=text).status == 0


def test_each_file_gets_its_own_configuration(corrigo, write):
    write("corrigo.toml", 'exclude = ["old/"]\n[[overrides]]\npaths = ["slang/"]\nwords = ["tommorow"]')
    names = [str(write(name)) for name in ("a.txt", "old/a.txt", "slang/a.txt")]
    for paths in (names, ["."]):
        assert [finding["path"] for finding in corrigo("check", "--output", "json", *paths).json] == ["a.txt"]
    assert corrigo("check", "--stdin-filename", "old/new.txt", "-", stdin="See you tommorow.").status == 0


def test_the_dialect_option_beats_the_configuration(corrigo, write):
    write("corrigo.toml", 'dialect = "en-GB"')
    write("a.txt", "I like the colour of the sky.\n")
    assert corrigo("check", "a.txt").status == 0
    assert corrigo("check", "--dialect", "en-US", "a.txt").status == 1


def test_a_bad_configuration_is_reported_once_and_stops_only_its_files(corrigo, write, project):
    write("bad/corrigo.toml", "exclud = []")
    for name in ("bad/a.txt", "bad/b.txt", "good/a.txt"):
        write(name)
    run = corrigo("check", "--output", "json", ".")
    assert (run.status, [finding["path"] for finding in run.json]) == (2, ["good/a.txt"])
    assert run.err == f"corrigo: {project}/bad/corrigo.toml: exclud: unknown key; did you mean exclude?\n"


def test_groups_and_steps_change_no_finding(corrigo, write, monkeypatch):
    for number in range(5):
        write(f"{number}.txt", f"Hello there. {'It is late. ' * number}See you tommorow.")
    together = corrigo("check", "--no-cache", "--output", "json", ".").json
    monkeypatch.setattr("corrigo.cli.survey._GROUP_FILES", 2)
    monkeypatch.setattr("corrigo.cli.survey._SENTENCES_PER_STEP", 1)
    assert corrigo("check", "--no-cache", "--output", "json", ".").json == together
    assert len(together) == 5


def test_accept_silences_unknown_words_and_nothing_else(corrigo, write, project):
    write("docs/a.md", "Tommorow we leave, and tommorow’s plan is in the the box.\n")
    write("b.txt", "I did not recieve it.\n")
    dictionary = project / "corrigo-words.txt"
    assert corrigo("accept", "--dry-run", ".") == (0, "recieve\ntommorow\n", "")
    assert not dictionary.exists()
    assert corrigo("accept", ".").status == 0
    assert dictionary.read_text() == "recieve\ntommorow\n"
    assert [finding["category"] for finding in corrigo("check", "--output", "json", ".").json] == [
        "duplication"
    ]


def test_accept_knows_every_kind_of_unknown_word(corrigo, write):
    write("a.txt", "I dont know the way. She moved to london last year. We learned it fromthe book.")
    assert corrigo("accept", "a.txt").out.split() == ["dont", "fromthe", "london"]
    assert corrigo("check", "a.txt").status == 0


def test_accept_can_fill_the_users_dictionary(corrigo, write, tmp_path):
    corrigo("accept", "--user", str(write("a.txt")))
    assert (tmp_path / "home/corrigo/corrigo-words.txt").read_text() == "tommorow\n"


def test_rules_are_listed_and_explained(corrigo, checker, write):
    rule = next(rule for rule in checker.rules() if rule.category == "duplication")
    write("corrigo.toml", f"rules.{rule.id} = false")
    listed = {line.split()[0]: line.split()[1:3] for line in corrigo("rules").out.splitlines()}
    assert listed.keys() == {rule.id for rule in checker.rules()}
    assert listed[rule.id] == ["duplication", "off"]
    assert f"  Wrong: {rule.wrong}\n  Right: {rule.right}\n" in corrigo("rules", rule.id).out
    assert corrigo("rules", "speling") == (
        2,
        "",
        "corrigo: speling: unknown rule or category; did you mean spelling?\n",
    )
