import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corrigo import Category, Finding, Settings
from corrigo.config import KEYS


def test_nothing_configured_gives_the_defaults(resolver, project):
    for path in (None, project, project / "new.md"):
        configuration = resolver.resolve(path)
        assert (configuration.settings, configuration.sources, configuration.problems) == (Settings(), (), ())
        assert configuration.completion
        assert not configuration.excluded


def test_user_then_project_then_override_then_editor(resolver, user, project, write):
    write(
        user / "corrigo.toml", 'dialect = "en-AU"\nsensitivity = "low"\nwords = ["a"]\nrules.spacing = false'
    )
    write(user / "corrigo-words.txt", "b\n")
    write(project / "corrigo-words.txt", "c\n")
    write(
        project / "corrigo.toml",
        'dialect = "en-GB"\nrules.spacing = true\n[[overrides]]\npaths = ["./us"]\ndialect = "en-US"',
    )
    assert resolver.resolve().settings == Settings("en-AU", {"a", "b"}, (), {"spacing"}, "low")
    assert resolver.resolve(project / "x/a.md").settings == Settings(
        "en-GB", {*"abc"}, {"spacing"}, (), "low"
    )
    assert resolver.resolve(project / "us/deep/a.md").settings.dialect == "en-US"
    edited = resolver.resolve(project / "us/a.md", {"dialect": "en-CA", "words": ["d"], "sensitivity": None})
    assert edited.settings == Settings("en-CA", {*"abcd"}, {"spacing"}, (), "low")
    assert len(edited.sources) == 4


def test_the_nearest_configuration_governs(resolver, project, write):
    write(project / "pyproject.toml", '[tool.corrigo]\ndialect = "en-GB"\nexclude = ["vendor"]')
    write(project / "plain/pyproject.toml", '[project]\ndependencies = ["corrigo"]')
    write(project / "broken/pyproject.toml", "[project")
    write(project / "vendor/corrigo.toml", 'dialect = "en-US"')
    write(project / "vendor/pyproject.toml", '[tool.corrigo]\ndialect = "en-AU"')
    found = [resolver.resolve(project / name / "a.md") for name in ("plain", "broken", "vendor")]
    assert [(c.settings.dialect, c.excluded, c.problems) for c in found] == [
        ("en-GB", False, ()),
        ("en-GB", False, ()),
        ("en-US", True, ()),
    ]


def test_changes_are_noticed_and_unchanged_settings_are_reused(resolver, project, write):
    path = project / "docs/a.md"
    write(project / "corrigo.toml", 'dialect = "en-GB"')
    assert resolver.resolve(path).settings is resolver.resolve(path).settings
    write(project / "corrigo.toml", 'dialect = "en-US"\n')
    assert resolver.resolve(path).settings.dialect == "en-US"
    dictionary = write(project / "docs/corrigo-words.txt", "zorb\n")
    assert resolver.resolve(path).settings.words == {"zorb"}
    dictionary.unlink()
    assert resolver.resolve(path).settings.words == set()


def test_severity_goes_by_rule_then_category_then_default(resolver):
    finding = Finding(0, 1, (), "some-rule", Category.GRAMMAR, "", 1.0)
    assert resolver.resolve().severity(finding) == "information"
    table = {}
    for name, level in [("default", "hint"), ("grammar", "warning"), ("some-rule", "error")]:
        table[name] = level
        assert resolver.resolve(editor={"severity": table}).severity(finding) == level


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('dialekt = "en"', "dialekt: unknown key; did you mean dialect?"),
        ('model-dir = "/models"', "model-dir: unknown key"),
        ('dialect = "fr"', "dialect: expected one of en, en-US, en-GB, en-CA, en-AU, not 'fr'"),
        ('words = "one"', "words: expected a list of strings"),
        ('completion = "no"', "completion: expected true or false"),
        ("rules.speling = false", "rules.speling: unknown rule or category; did you mean spelling?"),
        ('rules.style = "on"', "rules.style: expected true or false"),
        ('severity.nonsense-id = "hint"', "severity.nonsense-id: unknown rule or category"),
        ('severity.style = "fatal"', "severity.style: expected one of error"),
        ('dictionaries = ["gone.txt"]', "dictionaries: "),
        ('rule-files = ["gone.toml"]', "rule-files: "),
        ('rule-files = ["corrigo.toml"]', "rule-files: "),
        ('exclude = "old"', "exclude: expected a list of strings"),
        ('[[overrides]]\ndialect = "en"', "overrides[1].paths: missing"),
        ('[[overrides]]\npaths = ["x"]\nexclude = []', "overrides[1].exclude: unknown key"),
    ],
)
def test_a_fault_is_named_and_the_rest_still_holds(resolver, project, write, text, message):
    path = write(project / "corrigo.toml", f'sensitivity = "low"\n{text}')
    configuration = resolver.resolve(project)
    [problem] = configuration.problems
    assert problem.startswith(f"{path}: {message}")
    assert (configuration.settings.sensitivity, configuration.settings.rule_files) == ("low", ())


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("corrigo.toml", b"dialect = ", "not valid TOML"),
        ("corrigo.toml", b"words = " + b"[" * 5000, "not valid TOML"),
        ("corrigo.toml", b"\n# caf\xe9", "line 2 is not UTF-8"),
        ("pyproject.toml", b"[tool.corrigo]\nwordz = []", "tool.corrigo.wordz: unknown key"),
        ("corrigo-words.txt", b"caf\xe9", "line 1 is not UTF-8"),
    ],
    ids=["syntax", "nesting", "encoding", "pyproject", "dictionary"],
)
def test_a_broken_file_is_named(resolver, project, write, name, data, message):
    path = write(project / name, data)
    [problem] = resolver.resolve(project).problems
    assert problem.startswith(f"{path}: {message}")


def test_a_pattern_of_many_stars_does_not_hang(resolver, project):
    assert not resolver.resolve(project / ("a" * 200), {"exclude": ["*a" * 30 + "*b"]}).excluded


def test_a_pipe_is_never_read(resolver, project, write):
    os.mkfifo(project / "pipe")
    write(project / "corrigo.toml", 'dictionaries = ["pipe"]\nrule-files = ["pipe"]')
    assert len(resolver.resolve(project).problems) == 2


_strings = st.text(max_size=6) | st.text("*?[]!\\/-az.\0~", max_size=8) | st.sampled_from(["en-GB", "hint"])
_names = st.sampled_from([*KEYS, "paths", "style"]) | _strings
_values = st.recursive(
    st.none() | st.booleans() | st.floats() | _strings | st.lists(_strings, max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_names, inner, max_size=3),
    max_leaves=6,
)
_shared_folder = [HealthCheck.function_scoped_fixture, HealthCheck.too_slow]


@settings(suppress_health_check=_shared_folder, max_examples=200)
@given(st.dictionaries(_names, _values, max_size=4))
def test_any_editor_settings_are_used_or_reported(resolver, project, table):
    problems = resolver.resolve(project / "a/z.md", table).problems
    assert all(problem.startswith("editor settings: ") for problem in problems)
    assert len(problems) >= sum(key not in KEYS and value is not None for key, value in table.items())


@settings(suppress_health_check=_shared_folder)
@given(st.binary(max_size=40) | st.text("[]=\"'.\n#\r {}rules", max_size=30).map(str.encode))
def test_any_bytes_are_read_or_reported(resolver, project, write, data):
    for name in ("corrigo.toml", "corrigo-words.txt"):
        # A new file each time, as the clock may not tick between two examples.
        write(project / "new", data).replace(project / name)
    configuration = resolver.resolve(project)
    assert all(problem.startswith(str(project)) for problem in configuration.problems)
    assert all(word.split() == [word] for word in configuration.settings.words)
