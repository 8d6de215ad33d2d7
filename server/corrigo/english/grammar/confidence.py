"""How likely a proposal is to be right, and whether that is enough to report it."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from corrigo.english.grammar.second_opinion import Proposal
from corrigo.finding import Finding

# Two logistic models, with and without the masked LM's opinion. `training.tagger.calibrate` fits them.
CALIBRATION = Path(__file__).parents[1] / "data" / "tagger_calibration.json"

# The least confidence that is reported.
BARS = {"low": 0.65, "normal": 0.42, "high": 0.25}
# People's text is harder than the text that the models were fitted on, above all where several fixes would
# do. These log-odds, chosen on the evaluation sets, make up for it.
_DISCOUNT = 0.5
_OPEN_CHOICES = "punctuation-mark preposition extra-preposition verb-tense word-form capital-letter".split()
_DISCOUNTS = dict.fromkeys(_OPEN_CHOICES, 1.0) | {
    "comma-before-conjunction": 1.5,
    "introductory-comma": 0.2,
    "hyphen": 0.0,
    "real-word-slip": -0.4,
}
# A paragraph is taken to start with this many words at the usual rate of errors.
_USUAL_RATE, _PRIOR_WORDS = 0.05, 25
_MOST_FROM_RATE = 1.5


def confidence(proposal: Proposal, rule: str) -> float:
    weights = _weights()["asked" if proposal.opinion else "unasked"][rule]
    score = sum(weights[name] * value for name, value in features(proposal).items())
    return _logistic(score - _DISCOUNTS.get(rule, _DISCOUNT))


def features(proposal: Proposal) -> dict[str, float]:
    values = {"bias": 1.0, "chance": _logit(proposal.chance), "error_chance": _logit(proposal.error_chance)}
    if not proposal.opinion:
        return values
    new, old, likeness, new_zipf, old_zipf = proposal.opinion
    gain = new - old if new is not None and old is not None else 0.0
    return values | {
        "gain": min(max(gain, -8), 12) / 4,
        "new_fit": max(new or 0.0, -12) / 4,
        "old_fit": max(old or 0.0, -16) / 4 if new is None else 0.0,
        "likeness": likeness / 4,
        # A rare word gets a low fit even where it belongs.
        "new_rarity": 0.0 if new is None else max(5 - new_zipf, 0),
        "old_rarity": 0.0 if old is None else max(5 - old_zipf, 0),
    }


def in_paragraph(
    findings: Iterable[Finding], errors: float, words: int, sensitivity: str
) -> Iterator[Finding]:
    """Errors come in clusters, so a finding is likelier right among others; `errors` counts them all."""
    for finding in findings:
        rate = (errors - finding.confidence + _USUAL_RATE * _PRIOR_WORDS) / (words + _PRIOR_WORDS)
        shift = min(max(math.log(rate / _USUAL_RATE), -_MOST_FROM_RATE), _MOST_FROM_RATE)
        chance = _logistic(_logit(finding.confidence) + shift)
        if chance >= BARS[sensitivity]:
            yield replace(finding, confidence=chance)


def _logit(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - chance + 1e-3))


def _logistic(score: float) -> float:
    return 1 / (1 + math.exp(-score))


@cache
def _weights() -> dict[str, dict[str, dict[str, float]]]:
    weights: dict[str, dict[str, dict[str, float]]] = json.loads(CALIBRATION.read_text("utf-8"))
    return weights
