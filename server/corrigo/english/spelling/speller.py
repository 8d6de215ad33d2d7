"""Finds misspelt words and ranks their fixes.

`screening` picks the words to examine, and `candidates` proposes fixes. Two small networks rank the fixes
and say whether the word is wrong, from the word and its capitals; where the outcome is still open, two more
decide again with the masked language model's `context`. All that depends on the sentence alone. `verdict`
then adds what the document and the settings say.
"""

import gzip
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from zlib import crc32

import numpy as np

from corrigo.english.lexicon import Lexicon, load_lexicon
from corrigo.english.spelling import context, evidence, screening
from corrigo.english.spelling.candidates import Candidate, Proposer, Source, with_capitals_of
from corrigo.english.spelling.channel import Channel
from corrigo.english.spelling.evidence import Ranking
from corrigo.english.spelling.index import WordIndex, sound_of
from corrigo.english.spelling.neighbours import neighbours
from corrigo.english.spelling.network import Network, Networks
from corrigo.english.spelling.screening import Site
from corrigo.english.spelling.suspect import Fix, Suspect
from corrigo.english.spelling.verdict import Judge
from corrigo.english.table import look_up
from corrigo.finding import Finding
from corrigo.models.apart import run_apart
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import cached
from corrigo.sentence import Sentence
from corrigo.settings import Settings

CHANNEL = Path(__file__).parents[1] / "data" / "channel.json.gz"
NETWORKS = Path(__file__).parents[1] / "data" / "speller.json"

# Below these log-odds without context, hardly any context makes the word a misspelling.
_HOPELESS = -2.0
_HOPELESS_IF_LISTED = -4.5  # The model knows a dictionary word, so it has more to say.
_CERTAIN = 6.0
_UNFIXABLE = -10.0
_BROKEN_WORD = 3.0
_BY_EAR = 1.0
_LONG_WORD = 7  # Shorter ones sound alike by chance.
_KEPT_CANDIDATES = 16
_KEPT_FIXES = 8
_SCREENED_AHEAD = 2.5  # The Zipf frequency from which words are screened once, into the cache.
_SLIPS_VERSION = 1  # Raise this whenever `Proposer.is_likely_slip` changes.


class Speller:
    def __init__(self, sources: Source = Source.ALL) -> None:
        self._lexicon = lexicon = load_lexicon()
        self._proposer = _load_proposer(sources)
        self._slips = _load_slips(lexicon)
        self._networks = Networks(
            *(Network(*map(np.array, net)) for net in json.loads(NETWORKS.read_bytes()))
        )
        self._is_doubtful = lru_cache(10_000)(
            partial(screening.is_doubtful, lexicon=lexicon, is_likely_slip=self._is_likely_slip)
        )
        self._examine = lru_cache(400)(
            lambda word: examine(word, self._proposer.propose(word), self._proposer, self._networks.rank)
        )
        self._neighbours = lru_cache(2000)(partial(neighbours, proposer=self._proposer))

    def suspects(self, sentence: Sentence, lm: MaskedLM | None) -> tuple[Suspect, ...]:
        """The words that may be misspelt, in order. Unknown names are among them, with low odds."""
        sites = screening.sites(sentence, self._lexicon, self._is_doubtful)
        broken = self._broken_words(sites)
        odds = {site: self._log_odds(site) for site in sites if not any(s.covers(site.start) for s in broken)}
        mended = {
            site: with_capitals_of(site.word, self._examine(site.word)[0].candidates[0].text)
            for site, log_odds in odds.items()
            if log_odds > 1
        }
        examined = (
            self._suspect(site, log_odds, mended, None if is_hopeless(site, log_odds) else lm)
            for site, log_odds in odds.items()
        )
        # A dictionary word that was cleared is of no further interest.
        kept = [s for s in examined if s.log_odds > _HOPELESS or not self._lexicon.knows(s.word)]
        return tuple(sorted([*broken, *kept], key=lambda suspect: suspect.start))

    def judge(
        self, sentences: Sequence[tuple[Sentence, tuple[Suspect, ...]]], settings: Settings
    ) -> list[list[Finding]]:
        """The findings of each sentence of one document."""
        judge = Judge(sentences, settings, self._lexicon, self._proposer.channel)
        return [judge.findings(sentence, suspects) for sentence, suspects in sentences]

    def neighbours(self, word: str) -> list[tuple[str, float]]:
        """What else the writer may have meant by a real word, with log P(typed | meant), best first."""
        return list(self._neighbours(word))

    def fixes(self, site: Site, lm: MaskedLM | None) -> tuple[str, ...]:
        """The fixes of a word that is known to be misspelt, best first."""
        suspect = replace(self._suspect(site, self._log_odds(site), {}, lm), log_odds=_CERTAIN)
        [findings] = self.judge([(site.sentence, (suspect,))], Settings())
        return findings[0].replacements if findings else ()

    def _is_likely_slip(self, word: str) -> bool:
        return word in self._slips if _is_screened_ahead(word) else self._proposer.is_likely_slip(word)

    def _log_odds(self, site: Site) -> float:
        ranking, of_word = self._examine(site.word)
        if not ranking.candidates:
            return _UNFIXABLE
        [log_odds] = self._networks.detect([[*of_word, *evidence.of_place(site)]])
        # Spelling by ear can change many letters, which the fitted misspellings seldom do: "fotografy".
        word, best = site.word, ranking.candidates[0]
        is_new = len(word) >= _LONG_WORD and word.islower() and not self._lexicon.entry(word).forms
        is_by_ear = is_new and best.zipf > 3 and sound_of(word) == sound_of(best.text)
        return max(log_odds, _BY_EAR) if is_by_ear else log_odds

    def _suspect(
        self, site: Site, log_odds: float, mended: Mapping[Site, str], lm: MaskedLM | None
    ) -> Suspect:
        ranking = self._examine(site.word)[0]
        word_evidence = ranking.evidence
        settled = is_settled(log_odds, ranking)
        reading = None
        if lm and not settled:
            reading = context.read(site, ranking, mended, lm, self._proposer, self._networks.rank)
        if reading:
            ranking, row = context.rerank(site, log_odds, reading, self._networks.rank_in_context)
            [log_odds] = self._networks.detect_in_context([row])
            ranking = context.tempered(ranking, reading.ranking)
        everything = np.logaddexp(0, ranking.total)
        fixes = tuple(
            Fix(with_capitals_of(site.word, candidate.text), math.exp(score - everything))
            for candidate, score in zip(*ranking, strict=True)
        )
        end = site.end + _has_stray_apostrophe(site, fixes)
        is_final = bool(reading) or settled
        return Suspect(site.start, end, site.word, log_odds, fixes[:_KEPT_FIXES], word_evidence, is_final)

    def _broken_words(self, sites: Sequence[Site]) -> list[Suspect]:
        found: list[Suspect] = []
        for site in sites:
            pairs = screening.broken_words(site, self._lexicon)
            pair = max(pairs, key=lambda p: self._lexicon.zipf(p[0].text + p[1].text), default=None)
            if pair and not (found and found[-1].covers(pair[0].start)):
                first, second = pair
                word, fix = f"{first.text} {second.text}", Fix(first.text + second.text, 0.95)
                found.append(Suspect(first.start, second.end, word, _BROKEN_WORD, (fix,), math.inf, True))
        return found


def examine(
    word: str, proposed: Sequence[Candidate], proposer: Proposer, ranker: Network
) -> tuple[Ranking, list[float]]:
    """What follows from the word alone: its best candidates, and the evidence of its being wrong."""
    candidates, scores = context.rank(proposed, ranker)
    ranking = Ranking(candidates[:_KEPT_CANDIDATES], scores[:_KEPT_CANDIDATES])
    return ranking, evidence.of_word(word, ranking, proposer) if candidates else []


def is_hopeless(site: Site, log_odds: float) -> bool:
    return log_odds < (_HOPELESS_IF_LISTED if load_lexicon().knows(site.word) else _HOPELESS)


def is_settled(log_odds: float, ranking: Ranking) -> bool:
    """Whether the word is so plainly wrong, and one fix so far ahead, that context can change nothing."""
    return log_odds > _CERTAIN and ranking.scores[0] - max([0, *ranking.scores[1:]]) > _CERTAIN


def _load_proposer(sources: Source = Source.ALL) -> Proposer:
    lexicon, channel = load_lexicon(), Channel(json.loads(gzip.decompress(CHANNEL.read_bytes())))
    return Proposer(lexicon, WordIndex(lexicon), channel, partial(look_up, "misspellings"), sources)


def _load_slips(lexicon: Lexicon) -> frozenset[str]:
    """Any text has many fairly rare words, and searching the neighbours of each would be slow."""
    name = f"{lexicon.folder.name}-slips-{_SLIPS_VERSION}-{crc32(CHANNEL.read_bytes()):08x}"
    folder = cached(name, partial(run_apart, "compile the likely slips", f"{__name__}:_compile_slips"))
    return frozenset((folder / "words").read_text("utf-8").split())


def _compile_slips(folder: Path) -> None:
    words = filter(_is_screened_ahead, map(str.lower, load_lexicon().words()))
    (folder / "words").write_text("\n".join(filter(_load_proposer().is_likely_slip, words)), "utf-8")


def _is_screened_ahead(word: str) -> bool:
    entry = load_lexicon().entry(word)
    return entry.zipf >= _SCREENED_AHEAD and entry.is_offered


def _has_stray_apostrophe(site: Site, fixes: Sequence[Fix]) -> bool:
    """As in "doesnt'", unless it closes a quotation."""
    text = site.sentence.text
    is_quoted = " '" in f" {text[: site.start]}"
    return text.startswith("'", site.end) and not is_quoted and bool(fixes) and "'" in fixes[0].text
