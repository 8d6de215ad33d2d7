"""Counts findings in edited documentation, and prints a seeded sample of them to be labelled.

    python -m benchmarks.documentation README.md docs/*.rst package/*.py --sample 200

False alarms per 1,000 words are the rate of findings times the share of the sample that is wrong.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from corrigo import Checker, formats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--sample", type=int, default=200)
    options = parser.parse_args()
    checker, words = Checker(), 0
    lines: list[str] = []
    rules: Counter[str] = Counter()
    for path in options.files:
        text, format = path.read_text("utf-8"), formats.format_of(path.name) or "text"
        words += sum(len(block.text.split()) for block in formats.read(text, format))
        for finding in checker.check(text, format=format):
            start, end = finding.start, finding.end
            fix = next(iter(finding.replacements), "?")
            shown = f"{text[max(start - 70, 0) : start]}[{text[start:end]}>{fix}]{text[end : end + 45]}"
            lines.append(f"{finding.rule} {finding.confidence:.2f}: {' '.join(shown.split())}")
            rules[finding.rule] += 1
    sample = random.Random(1).sample(lines, min(options.sample, len(lines)))
    print(*(f"{number} {line}" for number, line in enumerate(sorted(sample), 1)), sep="\n")
    print(f"{words:,} words, {len(lines):,} findings, {1000 * len(lines) / words:.2f} per 1,000 words")
    print(*(f"{rule} {count}" for rule, count in rules.most_common(15)), sep=", ")


if __name__ == "__main__":
    main()
