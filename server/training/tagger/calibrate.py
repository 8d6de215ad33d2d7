"""Fits the confidence of the tagger's proposals on text that it was not trained on.

python -m training.tagger.calibrate DATA
"""

import argparse
import json
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from corrigo.english import sentences
from corrigo.english.grammar.catalogue import RULES
from corrigo.english.grammar.confidence import CALIBRATION, features
from corrigo.english.grammar.corrector import Corrector
from corrigo.english.grammar.diagnosis import diagnose
from corrigo.english.grammar.edit import changes
from corrigo.english.grammar.second_opinion import unasked
from corrigo.english.grammar.tagger import Tagger
from corrigo.english.spelling import Speller
from corrigo.english.tokens import tokenize
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore
from training.tagger.examples import Examples
from training.tagger.marked import Marked, right_text, wrong_text

# Each rule has its own weights, held near those that all rules share.
_OWN_SCALE = 0.3


class Outcome(NamedTuple):
    rule: str
    asked: bool
    features: dict[str, float]
    is_right: bool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with prose/ and human-errors.jsonl")
    parser.add_argument(
        "--passages", type=int, default=1500, help="how many passages of prose join the marked text"
    )
    options = parser.parse_args()
    examples, store, rng = Examples(options.data, held_out=True), ModelStore(), random.Random(1)
    corrector = Corrector(Tagger(store), MaskedLM(store), Speller().neighbours)
    texts = examples.people + [examples.slipped(rng) for _ in range(options.passages)]
    with ThreadPoolExecutor(2) as pool:
        outcomes = [
            o for found in pool.map(lambda text: list(try_out(corrector, text)), texts) for o in found
        ]
    models = {
        name: fit([o for o in outcomes if o.asked == (name == "asked")]) for name in ("asked", "unasked")
    }
    CALIBRATION.write_text(json.dumps(models, indent=1) + "\n", "utf-8")
    print(f"{len(outcomes):,} proposals, {sum(outcome.is_right for outcome in outcomes):,} right")


def try_out(corrector: Corrector, marked: Marked) -> Iterator[Outcome]:
    """A proposal is right if every token that it changes brings the text nearer to its correction."""
    paragraph, right = sentences.split(wrong_text(marked)), _words(right_text(marked))
    wrong = _words(paragraph.text)
    distance = Levenshtein.distance(wrong, right)
    for sentence, offset in zip(paragraph.sentences, paragraph.offsets, strict=True):
        for place in corrector.places(sentence):
            for proposal in unasked(place) + corrector.ask(place, sentence):
                if change := next(changes(proposal.edit, sentence), None):
                    text = paragraph.text
                    edited = _words(text[: offset + change.start] + change.text + text[offset + change.end :])
                    gain = distance - Levenshtein.distance(edited, right)
                    is_right = gain == Levenshtein.distance(wrong, edited)
                    rule = diagnose(proposal.edit, sentence).rule
                    yield Outcome(rule, bool(proposal.opinion), features(proposal), is_right)


def fit(outcomes: list[Outcome]) -> dict[str, dict[str, float]]:
    names = list(outcomes[0].features)
    shared = np.array([list(outcome.features.values()) for outcome in outcomes])
    own = [_OWN_SCALE * shared * np.array([[outcome.rule == rule] for outcome in outcomes]) for rule in RULES]
    model = LogisticRegression(fit_intercept=False, max_iter=2000)
    model.fit(np.hstack([shared, *own]), [outcome.is_right for outcome in outcomes])
    common, *differences = model.coef_.reshape(-1, len(names))
    return {
        rule: dict(zip(names, (common + _OWN_SCALE * difference).round(3).tolist(), strict=True))
        for rule, difference in zip(RULES, differences, strict=True)
    }


def _words(text: str) -> list[str]:
    return [token.text for token in tokenize(text)]


if __name__ == "__main__":
    main()
