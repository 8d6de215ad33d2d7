"""Inflection, the indefinite article and parts of speech."""

import pytest

from corrigo.english import parts_of_speech
from corrigo.english.articles import indefinite_article
from corrigo.english.inflection import inflect, lemma, tags_of
from corrigo.english.tokens import tokenize


@pytest.mark.parametrize(
    ("word", "tag", "form"),
    [
        ("is", "VBD", "was"),
        ("were", "VBD", "was"),
        ("is", "VBP", "are"),
        ("Went", "VBN", "Gone"),
        ("CHILD", "NNS", "CHILDREN"),
        ("people", "NN", "person"),
        ("saw", "VBG", "seeing"),
        ("travelled", "VBG", "travelling"),
        ("better", "JJS", "best"),
        ("blog", "VBG", "blogging"),
        ("informations", "NN", "information"),
        ("information", "NNS", None),
        ("beautiful", "JJR", None),
        ("went", "NNS", None),
        ("frobz", "NNS", None),
    ],
)
def test_inflect(word, tag, form):
    assert inflect(word, tag) == form


def test_the_tag_chooses_the_lemma():
    assert (lemma("leaves", "NNS"), lemma("leaves", "VBZ"), lemma("Frobz", "NN")) == (
        "leaf",
        "leave",
        "Frobz",
    )


def test_tags_of():
    assert tags_of("Ate") == {"VBD"}
    assert tags_of("walked") == {"VBD", "VBN"}
    assert tags_of("") == tags_of("the") == set()


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("a", "house user European one-time UHF NASA SMALL U-turn 110 1,000 unanimous ewe B2"),
        ("an", "hour honourable umbrella uninstalled FBI MRI HIV x-ray MP3 8 80s 11th 18,000 émigré UGLY"),
        (None, "historic herb SQL LED npm 1800 unimodal \ufffc Ωmega $5"),
    ],
)
def test_indefinite_article(article, words):
    assert {word: indefinite_article(word) for word in words.split()} == dict.fromkeys(words.split(), article)


@pytest.mark.parametrize("recase", [str, str.upper])
def test_the_context_chooses_the_part_of_speech(recase):
    tokens = tokenize(recase("They will book a table and read the book."))
    assert [parts_of_speech.tag(tokens, index) for index in (2, 8)] == ["VB", "NN"]
