"""The real words that a real word may be a slip for."""

import math

from rapidfuzz.distance import OSA

from corrigo.english.lexicon import STANDARD
from corrigo.english.spelling.candidates import NATS_PER_ZIPF, Proposer, with_capitals_of
from corrigo.english.table import look_up

NEARLY = "~"  # Marks a near-homophone in the table.
_MISSPELT = math.log(0.01)  # The share of words that a hasty writer gets wrong.
# A writer who goes by ear may change any number of letters, so the channel's figure has a floor.
_HOMOPHONE = -3.0
_NEAR_HOMOPHONE = -6.5
_RAREST = 2.5
_MOST = 20


def neighbours(typed: str, proposer: Proposer) -> tuple[tuple[str, float], ...]:
    word, lexicon, index = typed.lower(), proposer.lexicon, proposer.index
    floors = dict.fromkeys(index.within(word, 1, _RAREST), -math.inf)
    floors |= {other: -math.inf for other in index.sounding_like(word, 30) if OSA.distance(word, other) == 2}
    for other in look_up("homophones", word).split():
        floors[other.lstrip(NEARLY)] = _NEAR_HOMOPHONE if other.startswith(NEARLY) else _HOMOPHONE

    found = []
    for other, floor in floors.items():
        entry = lexicon.entry(other)
        if entry.zipf < _RAREST or entry.size > STANDARD or entry.offensive or word in entry.regional:
            continue
        form = entry.forms[0][0]
        is_name = not form.islower() and not form.startswith("I'")
        if (is_name and (typed.islower() or form.isupper())) or (len(form) == 1 and form != "a"):
            continue
        log_probability = _MISSPELT + max(floor, proposer.channel.log_probability(word, other))
        found.append((log_probability + NATS_PER_ZIPF * entry.zipf / 2, form, log_probability))
    found.sort(reverse=True)
    return tuple(
        (with_capitals_of(typed, form), log_probability) for _, form, log_probability in found[:_MOST]
    )
