"""Measures the pattern rules alone: their speed, and each rule's alarms on clean prose and score on corpora.

    python -m benchmarks.rules --prose FOLDER learner.jsonl web.jsonl [--show RULE]

Many alarms on clean prose are real errors, so read them with --show before narrowing a rule.
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

from benchmarks.corpus import read_cases
from benchmarks.errant_score import Scorer
from corrigo import Category, Checker, Finding, apply_fixes
from corrigo.english.rules import RuleBook, load_rule_book
from training.planting import read_prose

_CONTEXT = 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="*")
    parser.add_argument("--prose", type=Path, help="a folder of .txt.xz files, a paragraph a line")
    parser.add_argument("--words", type=int, default=20_000, help="how many to take from each prose file")
    parser.add_argument("--rule-file", type=Path, action="append", default=[], help="add rules of your own")
    parser.add_argument("--show", metavar="RULE", help="print this rule's alarms on the prose")
    options = parser.parse_args()

    began = time.process_time()
    book = load_rule_book(tuple(options.rule_file))
    print(f"{len(book.rules)} rules load in {1000 * (time.process_time() - began):.0f} ms")
    if options.prose:
        _measure_alarms(book, options.prose, options.words, options.show)
    for path in options.corpora:
        _score(book, path)


def _measure_alarms(book: RuleBook, folder: Path, words_per_file: int, shown: str | None) -> None:
    sentences = [s for source in read_prose(folder, words_per_file, random.Random(0)) for s in source]
    words = sum(len(sentence.text.split()) for sentence in sentences)
    began = time.process_time()
    alarms = [(sentence.text, finding) for sentence in sentences for finding in book.check(sentence)]
    print(f"{words:,} words of prose at {1e6 * (time.process_time() - began) / words:.1f} µs a word")
    counts = Counter(finding.rule for _, finding in alarms if finding.category is not Category.STYLE)
    print("\n| Rule | Alarms per million words |\n|---|---|")
    for rule, count in [("All but style", counts.total()), *counts.most_common()]:
        print(f"| {rule} | {1e6 * count / words:.0f} |")
    for text, finding in alarms:
        if finding.rule == shown:
            print(_in_context(text, finding))


def _in_context(text: str, finding: Finding) -> str:
    before, wrong, after = text[: finding.start], text[finding.start : finding.end], text[finding.end :]
    return f"{before[-_CONTEXT:]}{{{'|'.join((wrong, *finding.replacements))}}}{after[:_CONTEXT]}"


def _score(book: RuleBook, path: Path) -> None:
    cases, checker, scorer = read_cases(path), Checker(), Scorer()
    found = checker.finish([checker.begin(case["text"], use_model=False) for case in cases])
    print(f"\n| {path.stem}, by ERRANT | Right | Wrong |\n|---|---|---|")
    for rule in book.rules:
        own = [[finding for finding in findings if finding.rule == rule.id] for findings in found]
        hit = [(case, findings) for case, findings in zip(cases, own, strict=True) if findings]
        scores = scorer.by_type([case for case, _ in hit], [apply_fixes(c["text"], f) for c, f in hit])
        if (score := scores.get("ALL")) and score.right + score.wrong:
            print(f"| {rule.id} | {score.right} | {score.wrong} |")


if __name__ == "__main__":
    main()
