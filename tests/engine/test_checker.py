import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrigo import Checker, Settings, apply_fixes
from corrigo.errors import InputError

TEXT = "My sister don't like the café. We recieved two letter from her.\n\nIt is a apple, and and I want it."
FIXED = "My sister doesn't like the café. We received two letters from her.\n\nIt is an apple, and I want it."


def test_all_detectors_fix_one_text_together(checker):
    assert apply_fixes(TEXT, checker.check(TEXT)) == FIXED


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("'", "’"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("two ", "two\n"),
    ],
    ids=["bom", "crlf", "curly", "decomposed", "wrapped"],
)
def test_text_as_people_save_it_gets_the_same_fixes(checker, save):
    assert apply_fixes(save(TEXT), checker.check(save(TEXT))) == save(FIXED)


def test_findings_are_the_same_alone_batched_and_stepwise(checker):
    others = ["A much longer sentence, with teh odd slip in it, would pad any batch that it joined.", "Hi."]
    alone = checker.check(TEXT)
    assert Checker().check_all([*others, TEXT])[-1] == alone
    check = checker.begin(TEXT, focus=len(TEXT))
    while not check.done:
        check.step(1)
    assert check.findings() == alone


def test_rules_and_plain_misspellings_need_no_model(tmp_path):
    checker = Checker(model_dir=tmp_path)
    text = "I ate a apple yesturday."
    [findings] = checker.finish([checker.begin(text, use_model=False)])
    assert apply_fixes(text, findings) == "I ate an apple yesterday."
    assert not checker.ready


def test_switches_turn_off_rules_and_categories(checker):
    off = Settings(disabled={"grammar", "duplication"}, enabled={"noun-number"})
    assert [finding.rule for finding in checker.check(TEXT, settings=off)] == ["misspelling", "noun-number"]


@pytest.mark.parametrize("word", ["alot", "recieved"])
def test_no_detector_respells_an_added_word(checker, word):
    text = f"We {word} them." if word == "recieved" else f"We like them {word}."
    assert checker.check(text)
    assert checker.check(text, settings=Settings(words={word})) == []


def test_every_finding_has_a_listed_rule(checker):
    categories = {rule.id: rule.category for rule in checker.rules()}
    assert all(categories[finding.rule] == finding.category for finding in checker.check(TEXT))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda checker: checker.check("a" * 5_000_001), "limit is 5,000,000"),
        (lambda checker: checker.check("a", format="docx"), "docx"),
        (lambda checker: checker.complete("a", 2), "outside the text"),
        (lambda _: Checker(dialect="fr"), "unknown dialect 'fr'"),
    ],
)
def test_bad_input_names_its_cause(checker, call, cause):
    with pytest.raises(InputError, match=cause):
        call(checker)


@pytest.mark.parametrize(
    "head",
    ["x" * 1_000_000, "?!,;" * 500, "a\x00b \ud800 \x1b[31m", "שלום עולם. " * 30, "and so on " * 150],
    ids=["unspaced", "punctuation", "controls", "right-to-left", "endless"],
)
def test_odd_input_does_not_hide_what_follows(checker, head):
    text = f"{head} and we will all meet again at the station tommorow."
    assert "tomorrow" in apply_fixes(text, checker.check(text))


WORDS = (
    "the a an teh dog dogs is are go goes I i he its it's , . ? ' \" - ( 🎉 café \r\n \u00ad `x` THE".split(
        " "
    )
)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", " ", ""])), max_size=14))
def test_findings_are_ordered_visible_and_change_something(checker, parts):
    text = "".join(word + space for word, space in parts)
    findings = checker.check(text, format="markdown", settings=Settings(sensitivity="high"))
    assert all(first.end <= second.start for first, second in pairwise(findings))
    for finding in findings:
        underlined = text[finding.start : finding.end]
        assert 0 <= finding.start < finding.end <= len(text)
        assert underlined.strip()
        assert underlined not in finding.replacements
        assert 0 <= finding.confidence <= 1


def test_completion_covers_the_typed_letters_and_stays_out_of_code(checker):
    text = "🎉 It is not neces"
    best = checker.complete(text, len(text))[0]
    assert (best.text, text[best.start : best.end]) == ("necessary", "neces")
    assert checker.complete("Run `neces`.", 10, format="markdown") == []


def test_a_kept_check_outlasts_the_cache_and_a_dropped_one_does_not():
    checker = Checker(cached_sentences=2)
    text = "".join(f"Tram {number} leaves at noon.\n\n" for number in range(50))
    kept = checker.begin(text, use_model=False)
    checker.finish([kept])
    assert checker.begin(text.replace("noon", "one", 1), use_model=False).checked == 49
    del kept
    assert checker.begin(text, use_model=False).checked == 2
