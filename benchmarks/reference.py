"""Scores and times the int8 engine beside the same engine with its models in torch, in fp32.

python -m benchmarks.reference native.jsonl learner.jsonl
"""

import argparse
import time
from pathlib import Path

from benchmarks.corpus import read_cases, word_count
from benchmarks.errant_score import Scorer
from corrigo import Checker, apply_fixes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=1, help="take only every so many texts")
    parser.add_argument("--device", default="cpu", help="where torch runs")
    options = parser.parse_args()
    cases = [case for path in options.corpora for case in read_cases(path)[:: options.every]]
    texts, scorer = [case["text"] for case in cases], Scorer()
    for name, checker in (("int8", Checker()), ("torch", Checker(device=options.device))):
        checker.load()
        began = time.perf_counter()
        found = checker.check_all(texts)
        speed = word_count(cases) / (time.perf_counter() - began)
        score = scorer.by_type(cases, map(apply_fixes, texts, found))["ALL"]
        print(
            f"{name}: precision {score.precision:.1f}, recall {score.recall:.1f}, F0.5 {score.f_half:.1f}, "
            f"{speed:,.0f} words a second"
        )


if __name__ == "__main__":
    main()
