"""Ranks whole words for the cursor by the text around it, the document's words and the typed letters."""

from collections import defaultdict
from collections.abc import Mapping
from math import log
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from corrigo.english.completion.candidates import Candidate, Shortlist
from corrigo.english.completion.cursor import Cursor, cursor_between
from corrigo.english.completion.index import WordIndex
from corrigo.english.dialects import writers_dialects
from corrigo.english.inflection import match_case
from corrigo.english.lexicon import load_lexicon
from corrigo.models.causal_lm import CausalLM, Reading
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore
from corrigo.settings import Settings

_OFFERED = 8
# A first piece is followed up when it is this likely, relative to the best word,
_WORTH_A_PASS = 0.2
# unless the word usually has this much of it to itself.
_SAFE_SHARE = 0.4
_MOST_BRANCHES = 4
# Both models read the text before the cursor, so neither counts in full.
_CAUSAL_POWER, _MASKED_POWER = 0.4, 0.8
# The writer may have more words to insert, so the text after the cursor is trusted only this far.
_TRUST_IN_AFTER = 0.8
# The chance of a word that nothing here knows, so that a poor best guess does not look certain.
_UNFORESEEN = 0.02
_CHANCE_OF_LETTER = 0.06

Weights = NDArray[np.float64]


class Completer:
    def __init__(self, store: ModelStore, lm: MaskedLM) -> None:
        self._store, self._masked_lm, self._lexicon = store, lm, load_lexicon()
        self._loading = Lock()
        self._loaded: tuple[CausalLM, WordIndex] | None = None

    def load(self) -> None:
        """Fetch, compile and load the model, if that is still to do. The first completion does it too."""
        self._parts()

    def complete(
        self, before: str, after: str, document_words: Mapping[str, int], settings: Settings
    ) -> list[tuple[str, float]]:
        """Words to replace `typed_prefix(before)`, best first, each with its probability.

        What is typed is never offered, but if it is a word it keeps its part of the probability.
        """
        cursor = cursor_between(before, after)
        if not cursor:
            return []
        model, index = self._parts()
        reading = model.read(cursor.context.removesuffix(" "))
        shortlist = Shortlist(index, self._lexicon, cursor, document_words, settings.words)
        candidates = shortlist.candidates(reading.next)
        if not candidates:
            return []
        weights = self._weigh(candidates, cursor, reading)
        if cursor.after:
            self._fit_to_after(weights, candidates, cursor)
        unforeseen = _UNFORESEEN * _CHANCE_OF_LETTER ** len(cursor.typed)
        # With nothing typed, punctuation and the rest of the lexicon keep their probability.
        weights /= weights.sum() + unforeseen if cursor.typed else max(weights.sum(), 1)
        regional = {word: document_words[word] for word in index.regional.intersection(document_words)}
        regions = writers_dialects(settings.dialect, regional)
        ranked = self._merge_spellings(candidates, weights, regions, settings)
        if len(cursor.typed) > 1 and cursor.typed.isupper():
            ranked = [(word.upper(), probability) for word, probability in ranked]
        return [(word, probability) for word, probability in ranked if word != cursor.typed][:_OFFERED]

    def _parts(self) -> tuple[CausalLM, WordIndex]:
        with self._loading:
            if not self._loaded:
                model = CausalLM(self._store)
                self._loaded = model, WordIndex(self._lexicon, model)
            return self._loaded

    def _weigh(self, candidates: list[Candidate], cursor: Cursor, reading: Reading) -> Weights:
        """P(word | context) times the other evidence.

        Where a likely first piece may begin several words, the model says what follows it.
        """
        model, index = self._parts()
        space = " " * cursor.context.endswith(" ")
        spelt = [model.vocabulary.pieces(space + candidate.text) for candidate in candidates]
        ceilings = reading.next[[pieces[0] for pieces in spelt]] + np.array([c.evidence for c in candidates])
        scores = ceilings + [candidate.share for candidate in candidates]
        doubtful = [
            spelt[place][0]
            for place in np.argsort(-scores)[:_OFFERED]
            if ceilings[place] > scores.max() + log(_WORTH_A_PASS)
            and candidates[place].share < log(_SAFE_SHARE)
        ]
        firsts = list(dict.fromkeys(doubtful))[:_MOST_BRANCHES]
        model.branch(reading, firsts)
        for place, (first, *rest) in enumerate(spelt):
            if first in firsts:
                following = reading.branches[first]
                second = following[rest[0]] if rest else np.log(np.exp(following) @ index.ends_word)
                scores[place] = ceilings[place] + second + candidates[place].later_share
        weights: Weights = np.exp(scores) + [candidate.floor for candidate in candidates]
        return weights

    def _fit_to_after(self, weights: Weights, candidates: list[Candidate], cursor: Cursor) -> None:
        """Share out again the weight of the words that the masked model can judge in a single pass."""
        space = " " * cursor.context.endswith(" ")
        places = [i for i, c in enumerate(candidates) if len(self._masked_lm.pieces(space + c.text)) == 1]
        if not places:
            return
        texts = [candidates[place].text for place in places]
        fits = np.array(self._masked_lm.log_probabilities(cursor.context, texts, cursor.after))
        evidence = np.array([candidates[place].evidence for place in places])
        both = weights[places] ** _CAUSAL_POWER * np.exp(
            fits * _MASKED_POWER + evidence * (1 - _CAUSAL_POWER)
        )
        both *= weights[places].sum() / both.sum()
        weights[places] += _TRUST_IN_AFTER * (both - weights[places])

    def _merge_spellings(
        self, candidates: list[Candidate], weights: Weights, regions: list[str], settings: Settings
    ) -> list[tuple[str, float]]:
        """Each word once, in its likeliest case and in a spelling of the regions, best first."""
        shown: dict[str, str] = {}
        totals: dict[str, float] = defaultdict(float)
        for place in np.argsort(-weights, kind="stable"):
            text = candidates[place].text
            spellings = [self._lexicon.spelling_in(text, region) for region in regions]
            if text.lower() not in spellings and text not in settings.words:
                text = match_case(spellings[0], text)
            totals[shown.setdefault(spellings[0], text)] += float(weights[place])
        return sorted(totals.items(), key=lambda pair: -pair[1])
