"""A set of rules, indexed so that a sentence meets only those whose rarest word it has."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from corrigo.english.rules import pairs
from corrigo.english.rules.elements import PatternError
from corrigo.english.rules.pattern import Pattern
from corrigo.english.rules.rule import Example, PatternRule, RuleError
from corrigo.english.rules.scan import Scan
from corrigo.english.sentences import as_sentence
from corrigo.finding import Finding, Rule, apply_fixes
from corrigo.normalise import normalise
from corrigo.sentence import Sentence


class RuleBook:
    def __init__(self, rules: Sequence[PatternRule]) -> None:
        self._rules = rules
        self._index: dict[str, list[tuple[PatternRule, Pattern, tuple[str, ...]]]] = defaultdict(list)
        ids = {rule.id for rule in pairs.RULES}
        for rule in rules:
            if rule.id in ids:
                raise RuleError(rule.path, rule.id, "another rule has this id")
            ids.add(rule.id)
            for pattern, suggestions in rule.patterns:
                for key in pattern.keys:
                    self._index[key].append((rule, pattern, suggestions))
        self._keys = frozenset(self._index)

    @property
    def rules(self) -> list[Rule]:
        return [*(rule.summary() for rule in self._rules), *pairs.RULES]

    def check(self, sentence: Sentence) -> tuple[Finding, ...]:
        """In order. Findings of different rules can overlap, since the settings may yet switch either off."""
        findings: list[Finding] = []
        ends: dict[str, int] = {}
        for finding in sorted(self._findings(Scan(sentence)), key=lambda f: (f.start, -f.end, f.rule)):
            if finding.start >= ends.get(finding.rule, 0):
                ends[finding.rule] = finding.end
                findings.append(finding)
        return tuple(findings)

    check_paragraph = staticmethod(pairs.unpaired)

    def _findings(self, scan: Scan) -> Iterator[Finding]:
        for position, keys in enumerate(scan.keys):
            for key in sorted(keys & self._keys):
                for rule, pattern, suggestions in self._index[key]:
                    try:
                        match = pattern.match(scan, position)
                        if finding := match and rule.finding(scan, match, suggestions):
                            yield finding
                    except PatternError as error:
                        raise RuleError(rule.path, rule.id, error) from error


def run_examples(rule: PatternRule) -> None:
    """Raise unless the rule mends each wrong example as marked, and passes the result and each right one."""
    book = RuleBook([rule])
    for example in (Example(normalise(example.marked).text) for example in rule.examples):
        findings = book.check(as_sentence(example.text))
        mended = apply_fixes(example.text, findings)
        if len(findings) != example.errors or mended != example.mended:
            cause = f"it finds {len(findings)} errors and gives {mended!r}"
        elif mended != example.text and book.check(as_sentence(mended)):
            cause = "it finds an error in the mended sentence"
        else:
            continue
        raise RuleError(rule.path, rule.id, f"the example {example.marked!r} fails: {cause}")
