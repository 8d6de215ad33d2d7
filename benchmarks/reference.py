"""Scores the int8 engine beside the same engine with its models in torch, in fp32.

PYTHONPATH=server python -m benchmarks.reference native.jsonl learner.jsonl
"""

import argparse
from pathlib import Path

import torch

from benchmarks.corpus import read_cases
from benchmarks.errant_score import Scorer
from benchmarks.torch_models import TorchLM, TorchTagger
from corrigo import Checker, apply_fixes
from corrigo.english.detectors import Models
from corrigo.english.grammar.corrector import Corrector
from corrigo.english.spelling import Speller
from corrigo.models.store import ModelStore


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=1, help="take only every so many texts")
    options = parser.parse_args()
    torch.set_num_threads(1)
    store, scorer, reference = ModelStore(), Scorer(), Checker()
    lm = TorchLM(store)
    reference._language._models = Models(lm, Corrector(TorchTagger(store), lm, Speller().neighbours))
    cases = [case for path in options.corpora for case in read_cases(path)[:: options.every]]
    texts = [case["text"] for case in cases]
    for name, checker in (("int8", Checker()), ("torch", reference)):
        score = scorer.by_type(cases, map(apply_fixes, texts, checker.check_all(texts)))["ALL"]
        print(f"{name}: precision {score.precision:.1f}, recall {score.recall:.1f}, F0.5 {score.f_half:.1f}")


if __name__ == "__main__":
    main()
