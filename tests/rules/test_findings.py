"""What the built-in rules make of whole sentences and paragraphs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrigo.english.rules import builtin_rules, load_rule_book
from corrigo.english.rules.rule import Example
from corrigo.english.sentences import as_sentence
from corrigo.finding import Category, apply_fixes


def errors(text, fragment=False):
    findings = load_rule_book().check(as_sentence(text, fragment))
    return [finding for finding in findings if finding.category is not Category.STYLE]


@pytest.mark.parametrize(
    "marked",
    [
        "WE SHOULD {OF|HAVE} LEFT {THE THE|THE} BAG.",
        "IT IS {A MORE EASY|AN EASIER} WAY TO RUN AN UNTRUSTED PROGRAM.",
        "{A more easy|An easier} way exists.",
        "Call {the the|the} \ufffc function.",
        "Pass a \ufffc or an \ufffc to it.",
        "\ufffc returns the length.",
        "It is an add-on on sale.",
        "Use a/an before a noun.",
        'Many people write "alot" by mistake.',
        "They played at Every Body Gym.",
        "Plan A is off, and type A errors are rare.",
        "Let a and b be integers.",
        "It costs 3.50 at 10:30 (see p. 4).",
    ],
)
def test_sentence(marked):
    example = Example(marked)
    findings = errors(example.text)
    assert (len(findings), apply_fixes(example.text, findings)) == (example.errors, example.mended)


def test_a_fragment_needs_no_capital():
    assert errors("the first step.")
    assert not errors("the first step.", fragment=True)


def test_the_message_names_the_words():
    [finding] = errors("We waited a hour.")
    assert finding.message == "'hour' starts with a vowel sound, so the article is 'an'."


@pytest.mark.parametrize(
    "marked",
    [
        "The fee {(}ten euros is due. Pay today.",
        "The fee (ten euros){)} is due.",
        "It is cheap (ten euros. Or less) and good.",
        "Do this: 1) wash, b) dry and iii) fold.",
        "Thanks :) It was sad :( at first.",
        "Pick x from [0, 1) at random.",
        "Type '(' to begin.",
        "Call it (as below:",
        'She called it {"}a fresh start and smiled.',
        'She called it a fresh start{"} and smiled.',
        'He said, "Go. Now." Then he left.',
        'It has a 27" screen.',
        '"This speech runs on into the next paragraph.',
    ],
)
def test_pairs(marked):
    findings = load_rule_book().check_paragraph(Example(marked).text)
    assert [finding.start for finding in findings] == ([marked.index("{")] if "{" in marked else [])


def test_a_quotation_may_run_into_the_next_paragraph():
    text, check = 'She said, "We tried. We failed.', load_rule_book().check_paragraph
    assert check(text, "Then she left.")
    assert not check(text, '"We will try again."')


_PIECES = [example.text for rule in builtin_rules() for example in rule.examples]
_PIECES += ["\ufffc", "🎉", "İ", "ß", '"', "(", ")", "-", "  ", "a", "A", "i", ",", "."]


@given(st.lists(st.sampled_from(_PIECES), max_size=6), st.sampled_from(["", " "]), st.booleans())
def test_findings_underline_something_and_change_it(pieces, joint, shouted):
    text = joint.join(pieces).strip()
    text = text.upper() if shouted else text
    book = load_rule_book()
    for finding in (*book.check(as_sentence(text)), *book.check_paragraph(text)):
        wrong = text[finding.start : finding.end]
        assert 0 <= finding.start < finding.end <= len(text)
        assert wrong.strip()
        assert wrong not in finding.replacements
        assert all(fix.count("\ufffc") == wrong.count("\ufffc") for fix in finding.replacements)
