"""Tells which regional spellings a writer wants."""

from collections.abc import Mapping

from corrigo.english.lexicon import REGIONS, load_lexicon

# Canadian spelling allows most of both kinds, so it would hide a plain majority.
_CANDIDATES = [region for region in REGIONS if region != "en-CA"]


def writers_dialects(dialect: str, regional_words: Mapping[str, int]) -> list[str]:
    """The region that is set, or else those that a document's words, so often used, break least."""
    if dialect in REGIONS:
        return [dialect]
    lexicon = load_lexicon()
    # A name keeps its spelling everywhere.
    telling = [(word, count) for word, count in regional_words.items() if not word.istitle()]
    broken = {
        region: sum(count for word, count in telling if not lexicon.knows(word, region))
        for region in _CANDIDATES
    }
    return [region for region, count in broken.items() if count == min(broken.values())]
