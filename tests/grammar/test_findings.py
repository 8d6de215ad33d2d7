import pytest

from corrigo import Settings, apply_fixes
from corrigo.english.grammar.catalogue import RULES


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_rule_mends_its_own_example(checker, rule):
    findings = checker.check(rule.wrong, settings=Settings(sensitivity="high"))
    assert apply_fixes(rule.wrong, findings) == rule.right
    assert checker.check(rule.right) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("The keys to the shed is in the drawer.", "'keys' is plural, so the verb is 'are'."),
        ("I have three brother.", "After 'three', the noun is plural: 'brothers'."),
        (
            "The whether is nice today.",
            "'weather' is sun and rain, while 'whether' introduces a choice.",
        ),
    ],
)
def test_explanations_name_the_words(checker, text, message):
    assert [finding.message for finding in checker.check(text)] == [message]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("It is good to now that you are safe.", "It is good to know that you are safe."),
        ("I got a letter form my aunt.", "I got a letter from my aunt."),
        ("The plane landed safely on the runaway.", "The plane landed safely on the runway."),
    ],
)
def test_real_word_slips_are_mended(checker, wrong, right):
    assert apply_fixes(wrong, checker.check(wrong)) == right


def test_an_unclosed_bracket_is_not_also_cured_with_a_comma(checker):
    assert [finding.rule for finding in checker.check("The fee (ten euros is due today.")] == [
        "unpaired-bracket"
    ]


def test_two_cures_for_one_error_are_never_both_applied(checker):
    text = "The old printer need more paper."
    cures = {"The old printer needs more paper.", "The old printers need more paper."}
    assert apply_fixes(text, checker.check(text)) in cures


@pytest.mark.parametrize(
    "text",
    [
        "## Install package on server",
        "- Return list of open files",
        "She says that we receive few letters.",
        "If `retries` is zero, `args` are ignored.",
    ],
)
def test_fragments_code_and_free_choices_are_left_alone(checker, text):
    assert checker.check(text, format="markdown") == []
