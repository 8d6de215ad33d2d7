"""Asks the masked language model about the place where a word stands."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

from corrigo.english.spelling import evidence
from corrigo.english.spelling.candidates import Candidate, Proposer, Source, capitalised
from corrigo.english.spelling.evidence import Fit, Gap, Ranking
from corrigo.english.spelling.network import Network
from corrigo.english.spelling.screening import Site, is_shouted
from corrigo.models.masked_lm import MaskedLM
from corrigo.prose import OPAQUE

_PREDICTIONS = 40
# How far below the best a candidate may rank and still be scored. One of several pieces costs another pass.
_SINGLE_PIECE_MARGIN = 12.0
_SEVERAL_PIECES_MARGIN = 4.5
_TEMPERING = 0.2  # The weight that the ranking without context keeps.
_NEEDS_CAPITAL = regex.compile(r"(?<=^\W*)\w|\bi\b")


class Reading(NamedTuple):
    """The candidates that were worth scoring, still ranked without context, and what the model said."""

    ranking: Ranking
    fits: list[Fit]
    gap: Gap


def rank(candidates: Sequence[Candidate], network: Network) -> Ranking:
    scores = network([candidate.features for candidate in candidates]) if candidates else []
    return _in_order(candidates, scores)


def read(
    site: Site,
    ranking: Ranking,
    mended: Mapping[Site, str],
    lm: MaskedLM,
    proposer: Proposer,
    ranker: Network,
) -> Reading | None:
    """`mended` has the likely fixes of the sentence's words, so that one misspelling cannot blur another.

    Returns None if there is no candidate, or the model expects no word here.
    """
    before, after = _surroundings(site, mended)
    predictions = lm.predictions(before, after, _PREDICTIONS)
    if Source.MODEL in proposer.sources:
        known = {candidate.text for candidate in ranking.candidates}
        predicted = proposer.from_predictions(site.word, (word for word, _ in predictions))
        ranking = rank([*ranking.candidates, *(new for new in predicted if new.text not in known)], ranker)

    def fit(text: str, may_take_a_pass: bool) -> Fit | None:
        if not any(map(str.isalnum, before)) or site.word.istitle():
            text = capitalised(text)
        pieces = len(lm.pieces(" " * before.endswith(" ") + text))
        if pieces > 1 and not may_take_a_pass:
            return None
        return Fit(lm.log_probabilities(before, [text], after)[0], pieces)

    kept = [
        (candidate, score, found)
        for candidate, score in zip(*ranking, strict=True)
        if (behind := ranking.scores[0] - score) < _SINGLE_PIECE_MARGIN
        and (found := fit(candidate.text, behind < _SEVERAL_PIECES_MARGIN))
    ]
    if not kept or not predictions:
        return None
    candidates, scores, fits = zip(*kept, strict=True)
    typed = fit(
        site.word.lower() if is_shouted(site.sentence) else site.word, proposer.lexicon.knows(site.word)
    )
    shares = [(math.exp(log_probability), word[0].isupper()) for word, log_probability in predictions]
    capitals = sum(share for share, is_capital in shares if is_capital) / sum(share for share, _ in shares)
    gap = Gap(predictions[0][1], capitals, typed)
    return Reading(Ranking(candidates, scores), list(fits), gap)


def rerank(site: Site, log_odds: float, reading: Reading, network: Network) -> tuple[Ranking, list[float]]:
    """The ranking in context, and the evidence on whether the word is a misspelling at all."""
    scores = network(evidence.of_fit(site, reading.ranking, reading.fits))
    ranking, fit = _in_order(reading.ranking.candidates, scores), reading.fits[scores.index(max(scores))]
    return ranking, evidence.of_context(site, log_odds, reading.ranking.total, ranking, fit, reading.gap)


def tempered(in_context: Ranking, without: Ranking) -> Ranking:
    """The networks learnt from clean prose, but real misspellings stand among errors that mislead."""
    plain = {candidate.text: score for candidate, score in zip(*without, strict=True)}
    scores = [
        (1 - _TEMPERING) * score + _TEMPERING * plain[candidate.text]
        for candidate, score in zip(*in_context, strict=True)
    ]
    return _in_order(in_context.candidates, scores)


def _in_order(candidates: Sequence[Candidate], scores: Sequence[float]) -> Ranking:
    order = sorted(range(len(scores)), key=lambda index: -scores[index])
    return Ranking([candidates[index] for index in order], [scores[index] for index in order])


def _surroundings(site: Site, mended: Mapping[Site, str]) -> tuple[str, str]:
    before, after = site.sentence.text[: site.start], site.sentence.text[site.end :]
    for other in sorted(mended, key=lambda other: -other.start):
        if other.start > site.start:
            after = after[: other.start - site.end] + mended[other] + after[other.end - site.end :]
        elif other.start < site.start:
            before = before[: other.start] + mended[other] + before[other.end :]
    if is_shouted(site.sentence):
        # The model has seen little text in capitals.
        quiet = _NEEDS_CAPITAL.sub(lambda letter: letter[0].upper(), f"{before}_\n{after}".lower())
        before, _, after = quiet.partition("_\n")
    return before.replace(OPAQUE, "X"), after.replace(OPAQUE, "X")
