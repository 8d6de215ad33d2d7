import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrigo.english.completion import Completer, typed_prefix
from corrigo.english.lexicon import load_lexicon
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore
from corrigo.settings import Settings


@pytest.fixture(scope="module")
def ranked():
    """Completes at the "|" of a paragraph, or at its end."""
    store = ModelStore()
    completer = Completer(store, MaskedLM(store))

    def ranked(paragraph, elsewhere="", **settings):
        before, _, after = paragraph.partition("|")
        words = Counter(re.findall(r"[^\W\d_]+(?:'[a-z]+)?", f"{before}{after} {elsewhere}"))
        return completer.complete(before, after, words, Settings(**settings))

    return ranked


@pytest.fixture(scope="module")
def offered(ranked):
    return lambda *arguments, **settings: [word for word, _ in ranked(*arguments, **settings)]


@pytest.mark.parametrize(
    ("before", "prefix"),
    [
        ("a wor", "wor"),
        ("a ", ""),
        ("I don'", "don'"),
        ("say 'he", "he"),
        ("well-kn", "kn"),
        ("a café", "café"),
    ],
)
def test_typed_prefix(before, prefix):
    assert typed_prefix(before) == prefix


@pytest.mark.parametrize(
    ("paragraph", "word"),
    [
        ("The doctor examined the pa", "patient"),
        ("Please print it on a sheet of pa", "paper"),
        ("Thank you very ", "much"),
        ("Plants make their food by photos", "photosynthesis"),
        ("To stop the blood from clotting she took an antico", "anticoagulant"),
        ("She is a well-kn", "known"),
        ('He said, "Ple', "Please"),
        ("I don", "don't"),
        ("Sorry, I dont", "don't"),
        ("We will meet again on mon", "Monday"),
        ("It rained. Howe", "However"),
        ("THIS IS VERY IMPO", "IMPORTANT"),
        ("I would like to ap| for the job.", "apply"),
        ("I would like to ap| for my rudeness.", "apologize"),
        ("She drank a |of coffee.", "cup"),
    ],
)
def test_best_word(offered, paragraph, word):
    assert offered(paragraph)[0] == word


@pytest.mark.parametrize("context", ["", "It is "])
@pytest.mark.parametrize("typed", ["neces", "necc", "nesess", "ncee"])
def test_a_slip_is_forgiven(offered, context, typed):
    assert "necessary" in offered(context + typed)[:3]


def test_a_word_is_found_by_its_sound(offered):
    assert "physics" in offered("Einstein won the Nobel Prize in fizik")[:3]


def test_a_typed_apostrophe_is_kept(offered):
    assert all(word.startswith("I'") for word in offered("Tomorrow I'")[:3])


@pytest.mark.parametrize(
    ("options", "kept", "dropped"),
    [
        ({"dialect": "en-GB"}, "colour", "color"),
        ({"dialect": "en-US"}, "color", "colour"),
        ({"elsewhere": "Our neighbour lives in the centre."}, "colour", "color"),
        ({"elsewhere": "Our neighbor lives in the center."}, "color", "colour"),
    ],
)
def test_dialect(offered, options, kept, dropped):
    words = offered("Red is a bright col", **options)
    assert words[0] == kept
    assert dropped not in words


def test_the_documents_and_the_users_words_are_offered(offered):
    assert "Zyxwell" not in offered("We asked Zy")
    assert offered("We asked Zy", elsewhere="Zyxwell came. Zyxwell left.")[0] == "Zyxwell"
    assert offered("Then run kubec", words={"kubectl"})[0] == "kubectl"


def test_the_documents_misspellings_are_not_offered(offered):
    assert "necesary" not in offered("It is nece", elsewhere="necesary")


@pytest.mark.parametrize("paragraph", ["What the fu", "You piece of sh", "You son of a ", "Holy shi"])
def test_obscenities_are_not_offered(offered, paragraph):
    words = offered(paragraph, elsewhere="fuck shit bitch")
    assert words
    assert not {"fuck", "fucking", "shit", "bitch"} & {word.lower() for word in words}


@pytest.mark.parametrize(
    "paragraph",
    ["See https://exa", "Use max_val", "Write to me@exa", "Pass --verb", "the 3r", "Done.", "x" * 500],
)
def test_nothing_is_offered_where_no_word_belongs(offered, paragraph):
    assert offered(paragraph) == []


def test_a_finished_word_or_a_wild_guess_is_not_confident(ranked):
    assert ranked("He opened the")[0][1] < 0.2
    assert all(probability < 0.2 for _, probability in ranked("The zxq"))


def test_only_the_end_of_a_long_paragraph_is_read(offered):
    assert offered("It went on and on. " * 50_000 + "Thank you very mu")[0] == "much"


def test_threads_do_not_mix_their_contexts(offered):
    paragraphs = ["The doctor examined the pa", "Please print it on a sheet of pa"] * 4
    with ThreadPoolExecutor(4) as pool:
        assert [words[0] for words in pool.map(offered, paragraphs)] == ["patient", "paper"] * 4


PARTS = [
    "the ",
    "Co",
    "nec",
    "é",
    "İ",
    "ß",
    "'",
    "-",
    " ",
    "|",
    ".",
    "\ufffc",
    "\ud800",
    "\0",
    "я",
    "<|endoftext|>",
]


@given(st.lists(st.sampled_from(PARTS), max_size=6).map("".join))
def test_any_text_gets_real_words_with_probabilities_best_first(ranked, paragraph):
    completions = ranked(paragraph, words={"", "co\ud800"})
    probabilities = [probability for _, probability in completions]
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0 <= sum(probabilities) <= 1.0001
    assert all(load_lexicon().knows(word) or word.lower() in paragraph.lower() for word, _ in completions)
