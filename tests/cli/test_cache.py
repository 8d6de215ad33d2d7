import random
import sqlite3
from contextlib import closing

import pytest

from corrigo.cli import cache

RULE = """
[[rule]]
id = "house-name"
category = "grammar"
description = "The product is called Widget."
message = "Call it by its name."
patterns = "gadget -> Widget"
examples = "Install the {gadget|Widget} first."
"""


@pytest.fixture
def database(tmp_path):
    return tmp_path / "cache/results.sqlite"


@pytest.fixture
def is_cached(corrigo, checker, monkeypatch):
    """Checks a.txt, and says whether that needed no model. The output must be right either way."""
    loads = []
    load = checker.load
    monkeypatch.setattr(checker, "load", lambda progress=None: loads.append(load(progress)))

    def is_cached(*options):
        loads.clear()
        run = corrigo("check", "--output", "json", *options, "a.txt")
        cached = not loads
        assert run == corrigo("check", "--output", "json", "--no-cache", *options, "a.txt")
        assert run.status == 1
        return cached

    return is_cached


def test_whatever_decides_the_findings_is_in_the_key(is_cached, write, monkeypatch):
    write("a.txt")
    assert [is_cached(), is_cached()] == [False, True]
    for options in (["--format", "markdown"], ["--dialect", "en-GB"], ["--model-dir", "model"]):
        assert [is_cached(*options), is_cached(*options)] == [False, True]
    changes = [
        ("a.txt", "Bring the gadget tommorow."),
        ("corrigo-words.txt", "zorb"),
        ("corrigo.toml", 'rule-files = ["rules.toml"]'),
        ("rules.toml", RULE.replace("its name", "its own name")),
    ]
    write("rules.toml", RULE)
    for name, text in changes:
        write(name, text)
        assert [is_cached(), is_cached()] == [False, True]
    monkeypatch.setattr(cache, "_engine_digest", lambda: b"another release")
    assert not is_cached()


def test_the_engines_digest_follows_its_data(write, project, monkeypatch):
    monkeypatch.setattr("corrigo.__file__", str(project / "__init__.py"))
    digests = set()
    for text in ("one", "two"):
        write("data/words", text)
        digests.add(cache._engine_digest.__wrapped__())
    assert len(digests) == 2


def test_it_is_private_and_holds_no_words_or_names(is_cached, write, database):
    write("a.txt")
    is_cached()
    assert database.stat().st_mode & 0o077 == 0
    assert not any(part in database.read_bytes() for part in (b"tommorow", b"tomorrow", b"a.txt"))


@pytest.mark.parametrize("damage", ["overwritten", "cut short", "entry", "schema"])
def test_it_recovers_from_damage(is_cached, write, database, damage):
    write("a.txt")
    is_cached()
    if damage == "overwritten":
        database.write_bytes(random.Random(0).randbytes(9000))
    elif damage == "cut short":
        database.write_bytes(database.read_bytes()[:5000])
    else:
        change = (
            "UPDATE results SET findings = zeroblob(40)"
            if damage == "entry"
            else "ALTER TABLE results DROP used"
        )
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute(change)
    is_cached()
    is_cached()
    assert is_cached()


def test_a_cache_that_cannot_be_made_costs_only_time(is_cached, write, database):
    write("a.txt")
    write(database.parent, "a file where the folder should be")
    assert [is_cached(), is_cached()] == [False, False]


def test_it_is_bounded_and_keeps_the_newest(corrigo, is_cached, write, database, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 40_000)
    for number in range(400):
        write(f"many/{number}.txt", "\n" * number + "See you tommorow.")
    corrigo("check", "many")
    write("a.txt")
    assert [is_cached(), is_cached()] == [False, True]
    assert database.stat().st_size < 60_000
