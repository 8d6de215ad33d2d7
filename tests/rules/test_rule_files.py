"""A user's own rule file: the pattern language, faults and reloading."""

import json
import re
from pathlib import Path

import pytest

from corrigo import Settings
from corrigo.english.rules import load_rule_book
from corrigo.english.sentences import as_sentence
from corrigo.errors import InputError

RULE = {
    "id": "house-term",
    "category": "spelling",
    "description": "We say 'sign in'.",
    "message": "Write '{fix}', not '{wrong}'.",
    "patterns": "[~log] in -> {sign:1}",
    "examples": "She {logged|signed} in.",
}


@pytest.fixture
def write(tmp_path):
    def write(**changes):
        path = tmp_path / "house.toml"
        lines = [
            f"{key} = {json.dumps(value)}" for key, value in (RULE | changes).items() if value is not None
        ]
        path.write_text("\n".join(["[lists]", "pets = 'cat dog'", "[[rule]]", *lines]), encoding="utf-8")
        return path

    return write


def fixes(path, text):
    findings = load_rule_book((path,)).check(as_sentence(text))
    return [finding.replacements for finding in findings if finding.rule == "house-term"]


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("@pets -> pet", "A Dog and a dog.", [("pet",)]),
        ("Go -> Golang", "Go and go.", [("Golang",)]),
        ("[book&<VB>] -> reserve | order", "We will book the book.", [("reserve", "order")]),
        ("@number [<NN?>] -> {2:NNS}", "Two child and two information.", [("children",)]),
        ("very* good -> great", "It is very very good.", [("great",)]),
        ("[a big? cat] -> {1} {2} lion", "See a cat.", [("a lion",)]),
        ("[cat] !food -> lion", "Cat food for a cat", [("lion",)]),
        ("^ [so] :any** \\? $ -> then", "So why did we all not go home?", [("Then",)]),
        (":code&/v[0-9]+/ -> {1:upper}", "Get v2 or w2.", [("V2",)]),
        ("cat", "A cat.", [()]),
        ("[cat] -> cat_id", "A cat.", [("cat_id",)]),
    ],
)
def test_pattern(write, pattern, text, expected):
    assert fixes(write(patterns=f"{RULE['patterns']}\n{pattern}"), text) == expected


def test_an_antipattern_excuses_only_what_it_covers(write):
    path = write(unless="log in the fire")
    assert fixes(path, "Put a log in the fire and log in.") == [("sign",)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sugest": "x"}, "unknown key 'sugest'"),
        ({"message": None}, "'message' is missing"),
        ({"certain": "yes"}, "'certain' must be a bool"),
        ({"confidence": 2}, "'confidence' must be above 0"),
        ({"category": "tone"}, "unknown category 'tone'"),
        ({"id": "modal-of"}, "another rule has this id"),
        ({"id": "House Term"}, "an id is small letters"),
        ({"patterns": ""}, "needs a pattern"),
        ({"patterns": "log /(in/"}, "bad regular expression"),
        ({"patterns": "log /(?a)(?u)in/"}, "bad regular expression"),
        ({"patterns": "log /((i{999}){999}){999}/"}, "repeats too often"),
        ({"patterns": "log _ in"}, "a _ only at either end"),
        ({"patterns": "log in -> {3:1}"}, "cannot fill in '3:1'"),
        ({"patterns": "log @birds"}, "no list named 'birds'"),
        ({"patterns": "log <VERB>"}, "unknown tag"),
        ({"patterns": "log :capital"}, "unknown class"),
        ({"patterns": "log-in"}, "write 'log - in'"),
        ({"patterns": "[log in"}, "one \\[ and then one"),
        ({"patterns": "log [] in"}, "underlines nothing"),
        ({"patterns": "log||in"}, "cannot read"),
        ({"patterns": "<VB>"}, "needs a word or a class"),
        ({"patterns": "log :any** :any**"}, "too many optional"),
        ({"patterns": "log in -> {3}"}, "cannot fill in '3'"),
        ({"message": "Write {fixx}."}, "cannot fill in 'fixx'"),
        ({"examples": "She signed in."}, "needs an example with an error"),
        ({"examples": "She {logged|sign} in."}, "gives 'She signed in.'"),
        ({"examples": "She {logged|signed} in.\nPut the log in."}, "'Put the log in.' fails"),
    ],
)
def test_a_fault_names_the_file_and_the_rule(write, changes, cause):
    path, rule = write(**changes), (RULE | changes)["id"]
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: rule {rule}: .*{cause}"):
        load_rule_book((path,))


@pytest.mark.parametrize("content", [None, b"[[rule]", b"\xff\xfe", b"rules = 1", b"rule = 1", b"lists = 1"])
def test_an_unreadable_file_is_named(tmp_path, content):
    path = tmp_path / "house.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: [^\n]+$"):
        load_rule_book((path,))


def test_a_slow_regular_expression_is_an_error_and_not_a_hang(write):
    path = write(patterns=f"{RULE['patterns']}\n:word&/(a|aa|a)+b?c/")
    with pytest.raises(InputError, match=r"rule house-term: .* is too slow"):
        fixes(path, "a" * 60 + "cd")


def test_a_file_is_read_again_only_when_it_changes(write):
    path = write()
    assert load_rule_book((path,)) is load_rule_book((path, path))
    write(patterns="[~log] in -> {check:1}", examples="She {logged|checked} in.")
    assert fixes(path, "He logs in.") == [("checks",)]


def test_a_byte_order_mark_and_crlf_change_nothing(write):
    path = write()
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert fixes(path, "He logs in.") == [("signs",)]


def test_the_manuals_example_works_in_a_check(tmp_path, checker):
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    path = tmp_path / "house.toml"
    path.write_text(manual.split("```toml")[1].split("```")[0], encoding="utf-8")
    [finding] = checker.check("She logged in to the portal.", settings=Settings(rule_files=[path]))
    assert (finding.rule, finding.replacements) == ("sign-in", ("signed",))
