"""The built-in rules, tested by their own examples and by sentences made from their patterns."""

import pytest

from corrigo.english.rules import RuleBook, builtin_rules, load_rule_book
from corrigo.english.rules.book import run_examples
from corrigo.english.sentences import as_sentence
from corrigo.finding import Category, apply_fixes

each_rule = pytest.mark.parametrize("rule", builtin_rules(), ids=lambda rule: rule.id)


@each_rule
def test_examples(rule):
    run_examples(rule)


@each_rule
def test_no_rule_objects_to_another_rules_right_examples(rule):
    for example in rule.examples:
        findings = load_rule_book().check(as_sentence(example.mended))
        assert [finding.rule for finding in findings if finding.category is not Category.STYLE] == []


@each_rule
def test_capitals_raise_no_false_alarm(rule):
    for example in rule.examples:
        assert RuleBook([rule]).check(as_sentence(example.mended.upper())) == ()


def spell_out(pattern):
    """A text that the pattern matches, if it is made of plain words."""
    words = []
    for element in pattern.elements:
        if not element.least:
            continue
        plain = sorted(key.lstrip("~") for key in element.rarest_keys if key[0] not in ":<")
        if ":start" in element.rarest_keys:
            continue
        if not plain or len(element.conditions) > 1:
            return None
        words.append(max(plain, key=str.isalpha))
    return " ".join(words).replace(" - ", "-")


@each_rule
def test_every_plain_pattern_fires_and_is_content_with_its_fix(rule):
    book = RuleBook([rule])
    for text in filter(None, (spell_out(pattern) for pattern, _ in rule.patterns)):
        findings = book.check(as_sentence(text))
        assert findings, text
        assert book.check(as_sentence(apply_fixes(text, findings))) == (), text
