"""The numbers from which the networks decide. `training.speller` must run again after any change here."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corrigo.english.lexicon import COMMON, LARGE, STANDARD, UNLISTED, Lexicon, load_lexicon
from corrigo.english.spelling.candidates import NATS_PER_ZIPF, Candidate, Proposer
from corrigo.english.spelling.screening import PREFIXES, Site, is_shouted, opens_sentence
from corrigo.sentence import Kind

_SUFFIXES = (
    "able ability ably al ally dom er ers esque ful hood ian ic ification ified ify ise ised ish ism ist "
    "ists ization ize ized izing less like ly ness ship wise y"
).split()
_ENDINGS = ("s", "es", "ed", "ing")


class Ranking(NamedTuple):
    """Candidates, best first. A score is the log-odds against the writer's having meant none of them."""

    candidates: Sequence[Candidate]
    scores: Sequence[float]

    @property
    def total(self) -> float:
        return float(np.logaddexp.reduce(self.scores))

    @property
    def evidence(self) -> float:
        return float(np.logaddexp.reduce([candidate.evidence for candidate in self.candidates]))


class Fit(NamedTuple):
    """What the language model makes of a candidate in the gap."""

    log_probability: float
    pieces: int


class Gap(NamedTuple):
    """What the language model expects where the word stands."""

    likeliest: float  # The log probability of its best word.
    capitalised: float  # The share of its words that have a capital.
    typed: Fit | None  # That of the word as typed, if it is a single piece or a dictionary word.


def of_word(word: str, ranking: Ranking, proposer: Proposer) -> list[float]:
    """Whether the word is a misspelling, wherever it stands."""
    lexicon, lower, best = proposer.lexicon, word.lower(), ranking.candidates[0]
    entry = lexicon.entry(word)
    size = entry.size_as(word)
    trigrams = [math.log1p(count) for count in proposer.index.trigram_counts(lower)]
    return [
        *best.features,
        ranking.scores[0],
        ranking.total,
        max(ranking.evidence, -15),
        max(ranking.evidence - NATS_PER_ZIPF * max(entry.zipf, 0.5), -15),
        entry.zipf,
        entry.zipf == 0,
        entry.foreign_zipf > 0,
        size <= COMMON,
        size <= STANDARD,
        size <= LARGE,
        size <= 80,
        size < UNLISTED,
        entry.size <= STANDARD,
        entry.size < size,
        len(word) <= 3,
        not word.isascii(),
        "'" in word,
        not set(lower) & set("aeiouy"),
        min(trigrams),
        sum(trigrams) / len(trigrams),
        word[0].isupper() and lexicon.entry(best.text).size_as(best.text.lower()) <= COMMON,
        lexicon.entry(lower.removesuffix("s")).zipf if lower.endswith("s") else 0,
        any(lower.startswith(prefix) and _is_stem(lower[len(prefix) :], lexicon) for prefix in PREFIXES),
        _is_derived(lower, _SUFFIXES, lexicon),
        _is_derived(lower, _ENDINGS, lexicon),
        any(_is_stem(lower[:cut], lexicon) and _is_stem(lower[cut:], lexicon) for cut in range(4, len(word))),
    ]


def of_place(site: Site) -> list[float]:
    """What the capitals and the neighbours say of its being a name or a term."""
    word, text, tokens = site.word, site.sentence.text, site.sentence.tokens
    opens, shouted = opens_sentence(site.sentence, site.index), is_shouted(site.sentence)
    words = [token.text for token in tokens[1:] if token.kind is Kind.WORD and len(token.text) > 3]
    in_title = len(words) > 1 and all(other.istitle() for other in words)
    previous = tokens[site.index - 1] if site.index else None
    following = tokens[site.index + 1] if site.index + 1 < len(tokens) else None
    is_capitalised = word[0].isupper() and not word.isupper()
    before, after = text[site.start - 1 : site.start], text[site.end : site.end + 1]
    return [
        word.islower(),
        is_capitalised and opens,
        is_capitalised and not opens and not in_title,
        is_capitalised and in_title,
        word.isupper() and shouted,
        word.isupper() and not shouted,
        site.index > 1 and previous is not None and previous.text.istitle() and not in_title,
        following is not None and following.text.istitle() and following.text != "I" and not in_title,
        any(token and token.kind in (Kind.NUMBER, Kind.OPAQUE) for token in (previous, following)),
        "-" in (before, after),
        before not in ("", " ", "-") and after not in ("", " ", "-"),
        after == "'",
        after == "." and len(word) < 5,
    ]


def of_fit(site: Site, ranking: Ranking, fits: Sequence[Fit]) -> list[list[float]]:
    """For each candidate, how well it suits the sentence."""
    best, first = max(fit.log_probability for fit in fits), ranking.candidates[0]
    return [
        [
            score,
            score - ranking.total,
            max(candidate.channel, -30),
            candidate.zipf,
            max(fit.log_probability, -35),
            max(fit.log_probability - best, -25),
            fit.pieces > 1,
            min(fit.pieces, 4),
            " " in candidate.text or "-" in candidate.text,
            "'" in candidate.text,
            candidate is not first and _is_inflection(candidate.text, first.text),
            site.word.islower() and not candidate.text.islower(),
            not site.word.islower() and candidate.text.islower(),
        ]
        for candidate, score, fit in zip(ranking.candidates, ranking.scores, fits, strict=True)
    ]


def of_context(site: Site, log_odds: float, before: float, after: Ranking, fit: Fit, gap: Gap) -> list[float]:
    """Whether the word is a misspelling here.

    `log_odds` and `before` are the verdict and the ranking's total without context.
    `fit` is that of the best candidate.
    """
    entry = load_lexicon().entry(site.word)
    best, log_probability = after.candidates[0], max(fit.log_probability, -35)
    return [
        log_odds,
        before,
        after.total,
        after.total - before,
        log_probability,
        log_probability - NATS_PER_ZIPF * (best.zipf - 9),
        max(best.channel, -30),
        min(fit.pieces, 4),
        best.text.lower() == site.word.lower(),
        " " in best.text or "-" in best.text,
        gap.likeliest,
        gap.capitalised,
        gap.typed is not None,
        0 if gap.typed is None else min(max(log_probability - gap.typed.log_probability, -15), 15),
        0 if gap.typed is None else min(gap.typed.pieces, 4) - 1,
        *of_place(site)[:6],
        min(len(site.word), 10),
        entry.zipf,
        entry.size_as(site.word) <= LARGE,
    ]


def _is_inflection(one: str, other: str) -> bool:
    """Context likes a word's right form, but the writer may well have misspelt the wrong one."""
    short, long = sorted((one, other), key=len)
    return any(long in (short + ending, short[:-1] + ending) for ending in _ENDINGS)


def _is_stem(word: str, lexicon: Lexicon) -> bool:
    return len(word) > 3 and lexicon.is_standard(word)


def _is_derived(word: str, suffixes: Sequence[str], lexicon: Lexicon) -> bool:
    stems = (word.removesuffix(suffix) for suffix in suffixes if word.endswith(suffix))
    return any(_is_stem(stem, lexicon) or _is_stem(f"{stem}e", lexicon) for stem in stems)
