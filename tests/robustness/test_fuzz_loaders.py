"""A faulty rule file, configuration or dictionary gives one line that names it, and never a crash."""

import json
import os
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrigo.config import KEYS, Resolver
from corrigo.dictionary import append_words, read_words
from corrigo.english.rules import RuleBook, load_rule_book
from corrigo.english.rules.reader import read_rules
from corrigo.english.sentences import as_sentence
from corrigo.errors import InputError
from tests.robustness.fragments import ANYWHERE, pieces

PATTERN = pieces(r"""
    ␣a␣ ␣log␣ ␣~log ␣:word␣ ␣:any ␣:mark :vowel-sound <VB> <NN?> <V*> @pets [ ] ␣_␣ ␣ ␣ ␣ ^ $ ? * ** | & ! \
    < > : @ ~ ␣/ /␣ /a+/ ( ) (?a) (?L) (?u) (?V1) (?R) \p{ \1 {9} {e<2} ¶ ' . 1
""")
TEMPLATE = pieces("{1} {2} {9} {1:VBD} {1:upper} {go:1} {9:1} {0:1} {²:1} {1:} {fix} {fix:1} { } : ␣|␣ _ ␣ a")
TOML = pieces(r"""
    [ ] [[ ]] { } ␣=␣ ¶ " ' , . # \u0000 \n 1 nan true 2020-01-01 a ¶[[rule]]¶ ¶[lists]¶ ¶id=
    ¶[[overrides]]¶ ¶paths= ¶[rules]¶ ¶rules= ¶rules.a= ¶severity= ¶words= ¶exclude= ¶rule-files=
    ¶dictionaries= ["a"] "a\nb" {a=1} [] {}
""")
NAMES = pieces("a corrigo.toml spelling modal-of / ** * ! [ ] [^ z-a -- && ~/ . .. \\ # ␣ ¶ \0 \ud800 error")


def joined(parts, most):
    return st.lists(st.sampled_from(parts), max_size=most).map("".join)


values = st.recursive(
    st.none() | st.booleans() | st.floats() | joined(NAMES, 4) | st.lists(joined(NAMES, 5), max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from([*KEYS, "paths"]) | joined(NAMES, 2), inner, max_size=3)
    ),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    """Each file gets a folder of its own, so that no cache answers for it."""
    root, numbers = tmp_path_factory.mktemp("loaders"), count()

    def write(name, text):
        path = root / str(next(numbers)) / name
        path.parent.mkdir()
        path.write_bytes(text.encode(errors="surrogatepass"))
        return path

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(root / "home"))
        yield write


@contextmanager
def at_worst_refused(path):
    try:
        yield
    except InputError as error:
        assert str(error).startswith(str(path))
        assert "\n" not in str(error)


def rule_file(**changes):
    rule = {"id": "a", "category": "style", "description": "", "message": "", "examples": "{a|b}"} | changes
    return "\n".join(["[[rule]]", *(f"{key} = {json.dumps(value)}" for key, value in rule.items())])


def run_rules(path):
    """The examples are left out, since they would stop nearly every random rule from being matched."""
    book = RuleBook(read_rules(path, {"pets": "cat dog"}))
    for text in ("a", "A cat logs a log, a log.", "log ( a 1"):
        assert all(0 <= found.start < found.end <= len(text) for found in book.check(as_sentence(text)))


@settings(max_examples=300)
@given(pattern=joined(PATTERN, 6), fix=joined(TEMPLATE, 2), message=joined(TEMPLATE, 1))
def test_any_pattern_works_or_is_refused(write, pattern, fix, message):
    path = write("rules.toml", rule_file(patterns=f"{pattern} -> {fix}", message=message))
    with at_worst_refused(path):
        run_rules(path)


@given(text=joined(TOML, 8))
def test_any_rule_file_works_or_is_refused(write, text):
    path = write("rules.toml", text)
    with at_worst_refused(path):
        run_rules(path)


@given(text=joined(TOML, 8), in_pyproject=st.booleans())
def test_any_configuration_is_read_and_is_edited_or_left_alone(checker, write, text, in_pyproject):
    path = write("pyproject.toml", f"[tool.corrigo]\n{text}") if in_pyproject else write("corrigo.toml", text)
    resolver, before = Resolver(checker), path.read_bytes()
    assert not any("\n" in problem for problem in resolver.resolve(path).problems)
    try:
        resolver.disable_rule("spacing", "project", path)
    except InputError:
        assert path.read_bytes() == before
    else:
        assert "spacing" in resolver.resolve(path).settings.disabled


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "dialect" + ".a" * 2000 + " = 1", '"a\\nb" = 1', '[[rule]]\nid = "a\\nb"'],
    ids=["deep array", "deep table", "line break in a key", "line break in an id"],
)
def test_an_absurd_file_gives_one_line(checker, write, text):
    path = write("corrigo.toml", text)
    [problem] = Resolver(checker).resolve(path).problems
    with pytest.raises(InputError) as refusal:
        load_rule_book((path,))
    assert "\n" not in f"{problem}{refusal.value}"


def test_a_rule_file_must_be_a_regular_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    for name in ("pipe", "loop", "\0"):
        with pytest.raises(InputError, match="no such file"):
            load_rule_book((tmp_path / name,))


@settings(max_examples=150)
@given(editor=st.dictionaries(st.sampled_from(KEYS), values, max_size=3))
def test_any_editor_settings_are_read(checker, write, editor):
    problems = Resolver(checker).resolve(write("a", ""), editor).problems
    assert all(problem.startswith("editor settings: ") and "\n" not in problem for problem in problems)


@given(text=joined(ANYWHERE, 12), word=joined(ANYWHERE, 2))
def test_any_dictionary_keeps_its_words_when_one_is_added(write, text, word):
    path = write("words.txt", text)
    with at_worst_refused(path):
        before = read_words(path)
        append_words(path, ["zebra"])
        assert read_words(path) == before | {"zebra"}
        with suppress(InputError):
            append_words(path, [word])
        assert read_words(path) > before
