import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrigo.english.disk_table import DiskTable, MappedTable
from corrigo.english.lexicon import load_lexicon


@pytest.mark.parametrize(
    "word", ["house", "House", "HOUSE", "London's", "don't", "café", "cafe", "GitHub", "webhook", "colour"]
)
def test_knows_words(word):
    assert load_lexicon().knows(word)


@pytest.mark.parametrize("word", ["recieve", "london", "dont", "i'm", "layed", "", "'s", "a\tb", "\ud800"])
def test_does_not_know_what_is_merely_written_often(word):
    assert not load_lexicon().knows(word)


@pytest.mark.parametrize(
    ("word", "dialects"),
    [
        ("color", {"en-US", "en-CA"}),
        ("colour", {"en-GB", "en-CA", "en-AU"}),
        ("organise", {"en-GB", "en-AU"}),
        ("tyre", {"en-GB", "en-AU"}),
        ("prized", {"en-US", "en-GB", "en-CA", "en-AU"}),
    ],
)
def test_dialects(word, dialects):
    assert {d for d in ("en-US", "en-GB", "en-CA", "en-AU") if load_lexicon().knows(word, d)} == dialects


def test_words_come_commonest_first_in_their_own_case():
    words = list(load_lexicon().words())
    assert words[0] == "the"
    assert words.index("English") < words.index("lexicon")
    assert not {"english", "wich", "wasnt"} & set(words)


def test_offensive_words_are_marked_in_every_form():
    assert all(map(load_lexicon().is_offensive, ["shit", "Shitting", "bastards", "bastard's"]))
    assert not any(map(load_lexicon().is_offensive, ["shirt", "spiced", "assess", "Scunthorpe"]))


_FIELD = st.text(st.characters(codec="utf-8", exclude_characters="\t\n"), max_size=5)


@given(st.dictionaries(_FIELD, _FIELD), _FIELD)
def test_a_disk_table_reads_like_the_dictionary_it_was_written_from(tmp_path_factory, rows, other):
    path = tmp_path_factory.mktemp("table") / "table"
    DiskTable.write(path, rows)
    for table in (DiskTable(path), MappedTable(path)):
        assert all(table.get(key) == rows.get(key, "") for key in [*rows, other])
