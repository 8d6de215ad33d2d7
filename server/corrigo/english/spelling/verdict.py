"""Turns suspects into findings, by what the whole document and the user's settings say."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from corrigo.english.dialects import writers_dialects
from corrigo.english.lexicon import REGIONS, Lexicon
from corrigo.english.spelling import messages
from corrigo.english.spelling.candidates import NATS_PER_ZIPF, with_capitals_of
from corrigo.english.spelling.channel import Channel
from corrigo.english.spelling.foreign import foreign_words
from corrigo.english.spelling.own_words import own_words
from corrigo.english.spelling.screening import is_shouted, opens_sentence
from corrigo.english.spelling.suspect import Fix, Suspect
from corrigo.finding import Category, Finding
from corrigo.sentence import Kind, Sentence
from corrigo.settings import Settings

# All of these are log-odds of a word's being misspelt.
_THRESHOLDS = {"low": 1.5, "normal": -0.5, "high": -2.0}
_WITHOUT_CONTEXT = 2.5  # Added to the threshold.
_EACH_DOUBLING = -1.0  # Of the times that the document has the word.
_MOST_FOR_RECURRING = -2.5
_CLEARED_ELSEWHERE = -2.0
_FIX_IS_USED = 1.0
_NEAR_OWN_WORD = 2.0
_IN_TECHNICAL_TEXT = -1.5
_BEYOND_DOUBT = 4.0
_MOST_FOR_CARE = 1.0  # Either way, for a document with few or many plain misspellings.
_BEYOND_HELP = min(_THRESHOLDS.values()) - _MOST_FOR_CARE - _FIX_IS_USED  # No document lifts this far.

_LEAST_CODE, _TECHNICAL_SHARE = 3, 0.01  # So much code among its words makes a document technical.
_USUAL_RATE = 1 / 150  # Of misspellings, which the networks were fitted to.
_WORDS_TO_TELL = 300  # How long a document must be for its own rate to count as much.
_OWN_WORD_ZIPF = 5.0  # Writers use the words that they add.
_GUESS, _CERTAIN = 0.3, 0.95
_MOST_REPLACEMENTS = 5
_FAINTEST_FIX = 0.001  # Beside the best one.


class _Tally:
    """What a document has, counted."""

    def __init__(self, sentences: Sequence[tuple[Sentence, tuple[Suspect, ...]]]) -> None:
        tokens = [token for sentence, _ in sentences for token in sentence.tokens]
        self.written = Counter([token.text for token in tokens if token.kind is Kind.WORD])
        self.words = self.written.total()
        self.counts: Counter[str] = Counter()
        for word, count in self.written.items():
            self.counts[word.lower().removesuffix("'s")] += count
        code = [token.kind for token in tokens].count(Kind.OPAQUE)
        self.is_technical = code >= max(_LEAST_CODE, _TECHNICAL_SHARE * self.words)
        self.cleared = {s.word for _, suspects in sentences for s in suspects if s.log_odds < -2}
        self.misspelt = {s.word for _, suspects in sentences for s in suspects if s.log_odds > _BEYOND_DOUBT}


class Judge:
    def __init__(
        self,
        sentences: Sequence[tuple[Sentence, tuple[Suspect, ...]]],
        settings: Settings,
        lexicon: Lexicon,
        channel: Channel,
    ) -> None:
        self._sentences, self._settings, self._lexicon, self._channel = sentences, settings, lexicon, channel
        self._own_words = own_words(settings.words)

    def findings(self, sentence: Sentence, suspects: Sequence[Suspect]) -> list[Finding]:
        found = [finding for suspect in suspects if (finding := self._misspelling(sentence, suspect))]
        if self._settings.dialect in REGIONS and self._regional:
            found += [new for new in self._other_regions(sentence) if not any(map(new.overlaps, found))]
        return sorted(found, key=lambda finding: finding.start)

    def _misspelling(self, sentence: Sentence, suspect: Suspect) -> Finding | None:
        if self._own_words.accept(suspect.word):
            return None
        log_odds, fixes = self._with_own_words(suspect)
        if not fixes or log_odds < _BEYOND_HELP:
            return None
        log_odds = self._in_document(suspect.word, log_odds, fixes[0].text)
        is_final = suspect.is_final or fixes[0].text.lower() in self._own_words.written
        if log_odds < _THRESHOLDS[self._settings.sensitivity] + (0 if is_final else _WITHOUT_CONTEXT):
            return None
        fixes = self._in_dialect(suspect.word, fixes)
        if not fixes:
            return None
        confidence = fixes[0].probability / (1 + math.exp(-log_odds))
        # With no likely fix, the word itself has to be plainly wrong.
        if confidence < _GUESS and log_odds < _THRESHOLDS["low"] and self._settings.sensitivity != "high":
            return None
        offered = tuple(fix.text for fix in fixes if fix.probability >= _FAINTEST_FIX * fixes[0].probability)
        rule, message = messages.explain(sentence.text[suspect.start : suspect.end], offered[0])
        # Two letters may be anyone's symbol, however like a word they look.
        is_risky = rule is messages.MISSPELLING and len(suspect.word) < 3
        replacements, certain = offered[:_MOST_REPLACEMENTS], confidence >= _CERTAIN and not is_risky
        return Finding(
            suspect.start, suspect.end, replacements, rule.id, rule.category, message, confidence, certain
        )

    def _with_own_words(self, suspect: Suspect) -> tuple[float, Sequence[Fix]]:
        word = suspect.word.lower()
        reach = 0 if len(word) < 4 or self._lexicon.knows(suspect.word) else 1 if len(word) < 8 else 2
        near = process.extractOne(
            word, self._own_words.written.keys(), scorer=OSA.distance, score_cutoff=reach
        )
        if near is None:
            return suspect.log_odds, suspect.fixes
        evidence = self._channel.log_probability(word, near[0]) + NATS_PER_ZIPF * _OWN_WORD_ZIPF
        share = 1 / (1 + math.exp(suspect.evidence - evidence))
        fixes = [Fix(text, probability * (1 - share)) for text, probability in suspect.fixes]
        fixes.append(Fix(with_capitals_of(suspect.word, self._own_words.written[near[0]]), share))
        fixes.sort(key=lambda fix: -fix.probability)
        return max(suspect.log_odds, _NEAR_OWN_WORD) if share > 0.5 else suspect.log_odds, fixes

    def _in_document(self, word: str, log_odds: float, fix: str) -> float:
        """A slip is likelier if the writer makes many or also uses the fix, and less so if it recurs."""
        tally = self._tally
        log_odds += _IN_TECHNICAL_TEXT * tally.is_technical
        times = max(tally.counts[word.lower()], 1)
        others = len(tally.misspelt) - (word in tally.misspelt)
        rate = (others + _USUAL_RATE * _WORDS_TO_TELL) / (tally.words + _WORDS_TO_TELL)
        care = min(max(math.log(rate / _USUAL_RATE), -_MOST_FOR_CARE), _MOST_FOR_CARE)
        log_odds += care
        log_odds += max(_EACH_DOUBLING * math.log2(times), _MOST_FOR_RECURRING)
        if times > 1 and word in tally.cleared and fix.lower() not in self._own_words.written:
            log_odds += _CLEARED_ELSEWHERE
        # Any document has the commonest words, so they say nothing.
        if tally.counts[fix.lower()] > times and self._lexicon.zipf(fix) < 5:
            log_odds += _FIX_IS_USED
        return log_odds

    def _in_dialect(self, word: str, fixes: Sequence[Fix]) -> list[Fix]:
        """Regional spellings of one word pool their chances, under the one that the writer would use."""
        entries = (self._lexicon.entry(fix.text) for fix in fixes)
        families = {spelling: entry.regional for entry in entries for spelling in entry.regional}
        pooled: dict[str, float] = defaultdict(float)
        for text, probability in fixes:
            family = families.get(text.lower())
            pooled[self._as_writer_spells(word.lower(), text, family) if family else text] += probability
        ranked = sorted(pooled.items(), key=lambda item: -item[1])
        return [Fix(text, probability) for text, probability in ranked if text != word]

    def _as_writer_spells(self, typed: str, fix: str, family: Sequence[str]) -> str:
        # A region may have two: the British write both "programme" and "program".
        spellings = {self._lexicon.spelling_in(one, dialect) for one in family for dialect in self._dialects}
        # Where the document does not say, the misspelling does: "programme" has all of "programm".
        nearest = min(
            sorted(spellings),
            key=lambda spelling: (
                OSA.distance(typed, spelling),
                -LCSseq.similarity(typed, spelling),
                -self._channel.log_probability(typed, spelling),
            ),
        )
        return with_capitals_of(fix, nearest)

    # Most short documents have nothing to judge, and then need none of these.
    @cached_property
    def _tally(self) -> _Tally:
        return _Tally(self._sentences)

    @cached_property
    def _regional(self) -> dict[str, int]:
        return {word: n for word, n in self._tally.written.items() if self._lexicon.entry(word).regional}

    @cached_property
    def _dialects(self) -> list[str]:
        return writers_dialects(self._settings.dialect, self._regional)

    def _other_regions(self, sentence: Sentence) -> Iterator[Finding]:
        dialect = self._settings.dialect
        for index, token in enumerate(sentence.tokens):
            if token.text not in self._regional:
                continue
            word, fix = token.text, self._lexicon.spelling_in(token.text, dialect)
            if fix == word.lower() or self._own_words.accept(word) or token in foreign_words(sentence):
                continue
            # Names keep their spelling: "Pearl Harbor", "Labour Party".
            starts_name = any(
                following.text.istitle() for following in sentence.tokens[index + 1 : index + 2]
            )
            if (
                word.islower()
                or is_shouted(sentence)
                or (opens_sentence(sentence, index) and not starts_name)
            ):
                fix = with_capitals_of(word, fix)
                message = messages.explain_regional(word, fix, dialect)
                rule = messages.REGIONAL.id
                yield Finding(
                    token.start, token.end, (fix,), rule, Category.SPELLING, message, _CERTAIN, True
                )
