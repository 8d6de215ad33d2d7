"""What the document and the settings add to a sentence's suspects."""

import pytest

from corrigo import Checker, Settings
from corrigo.english.dialects import writers_dialects
from corrigo.english.sentences import as_sentence
from corrigo.english.spelling import own_words
from corrigo.english.spelling.suspect import Fix, Suspect


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("en", {}),
        ("en-US", {"colour": "color", "tyre": "tire"}),
        ("en-GB", {"center": "centre"}),
        ("en-CA", {"tyre": "tire"}),
        ("en-AU", {"center": "centre"}),
    ],
)
def test_a_dialect_flags_the_spellings_of_others(fixes, dialect, expected):
    assert fixes("The colour at the center of the tyre has faded.", dialect=dialect) == expected


def test_names_keep_their_regional_spelling(fixes):
    assert fixes("Labor Day came before the trip to Pearl Harbor.", dialect="en-GB") == {}


def test_fixes_follow_the_dialect_of_the_document(fixes):
    text = "Blue is my favrite."
    assert fixes(f"The colour of the theatre is odd. {text}") == {"favrite": "favourite"}
    assert fixes(f"The color of the theater is odd. {text}") == {"favrite": "favorite"}
    assert fixes(text, dialect="en-GB") == {"favrite": "favourite"}


@pytest.mark.parametrize(
    ("text", "dialect", "fix"),
    [
        ("The concert programm was long.", "en-GB", "programme"),
        ("The concert programm was long.", "en-US", "program"),
        ("Please chek the door.", "en-GB", "check"),
    ],
)
def test_a_region_with_two_spellings_gets_the_nearer(fixes, text, dialect, fix):
    assert list(fixes(text, dialect=dialect).values()) == [fix]


@pytest.mark.parametrize("added", ["recieve", "Recieve", "recieve’s"])
def test_an_added_word_covers_its_forms(fixes, added):
    text = "Recieve is new. We recieve the recieve's output."
    assert fixes(text)
    assert fixes(text, words={added}) == {}


def test_an_added_word_may_have_either_apostrophe(fixes):
    assert fixes("We did'nt see it.", words={"did’nt"}) == {}


@pytest.mark.parametrize(
    ("entry", "text", "is_accepted"),
    [
        ("Zelmatt", "ZELMATT'S", True),
        ("frob", "Frobs", True),
        ("zax", "zaxes", True),
        ("frob", "frobes", False),
        ("E-Mail", "e-mail", True),
        ("can not", "Can not", True),
        ("form", "Form", True),
        ("IT", "IT", True),
        ("IT", "its", False),
        ("The Hague", "the", False),
        ("Color Labs", "color", True),
    ],
)
def test_what_an_added_word_covers(entry, text, is_accepted):
    assert own_words(frozenset({entry})).accept(text) is is_accepted


@pytest.mark.parametrize(("text", "added"), [("Alot of us came.", "alot"), ("We came in stead.", "In Stead")])
def test_an_added_word_clears_the_rules_in_any_capitals(text, added):
    checker = Checker()
    checks = [checker.begin(text, settings=Settings(words=words), use_model=False) for words in ((), {added})]
    without, with_word = checker.finish(checks)
    assert without
    assert with_word == []


def test_the_commoner_spellings_outside_names_give_the_dialect():
    assert writers_dialects("en", {"color": 3, "tyre": 1, "Labour": 9}) == ["en-US"]
    assert writers_dialects("en", {}) == ["en-US", "en-GB", "en-AU"]
    assert writers_dialects("en-CA", {"tyre": 1}) == ["en-CA"]


def test_an_added_word_becomes_a_fix(fixes):
    text = "We asked Zelmat about the frobnicater and the frobnicators."
    assert fixes(text, words={"Zelmatt", "frobnicator"}) == {
        "Zelmat": "Zelmatt",
        "frobnicater": "frobnicator",
    }


def test_a_recurring_misspelling_of_a_common_word_is_still_one(spell):
    assert len(spell("We recieve letters. They recieve parcels. " * 6)) == 12


def _reported(speller, log_odds, times=1, **settings):
    suspect = Suspect(4, 10, "inulin", log_odds, (Fix("insulin", 0.9),), 0.0, is_final=True)
    document = [(as_sentence("The inulin helps."), (suspect,))] * times
    return bool(speller.judge(document, Settings(**settings))[0])


def test_a_doubtful_word_that_recurs_is_a_term(speller):
    assert _reported(speller, 0.5)
    assert not _reported(speller, 0.5, times=4)


def test_sensitivity_moves_the_bar(speller):
    assert not _reported(speller, 0.5, sensitivity="low")
    assert not _reported(speller, -1.7)
    assert _reported(speller, -1.7, sensitivity="high")
