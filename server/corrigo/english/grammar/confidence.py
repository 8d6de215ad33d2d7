"""How likely a proposal is to be right, by a logistic model that `training.tagger.calibrate` fits."""

import json
import math
from functools import cache
from pathlib import Path

from corrigo.english.grammar.proposals import Proposal

CALIBRATION = Path(__file__).parents[1] / "data" / "tagger_calibration.json"


def confidence(proposal: Proposal, rule: str) -> float:
    weights = _weights()[rule]
    score = sum(weights[name] * value for name, value in features(proposal).items())
    return 1 / (1 + math.exp(-score))


def features(proposal: Proposal) -> dict[str, float]:
    new, old = proposal.new_fit, proposal.old_fit
    gain = new - old if new is not None and old is not None else 0.0
    return {
        "bias": 1.0,
        "chance": _logit(proposal.chance),
        "error_chance": _logit(proposal.error_chance),
        "gain": min(max(gain, -8), 12) / 4,
        "new_fit": max(new or 0.0, -12) / 4,
        "old_fit": max(old or 0.0, -16) / 4 if new is None else 0.0,
        "likeness": proposal.likeness / 4,
    }


def _logit(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - chance + 1e-3))


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(CALIBRATION.read_text("utf-8"))
    return weights
