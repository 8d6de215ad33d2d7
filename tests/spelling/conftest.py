import pytest

from corrigo import Settings
from corrigo.english.sentences import split
from corrigo.english.spelling import Speller
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore


@pytest.fixture(scope="session")
def speller():
    return Speller()


@pytest.fixture(scope="session")
def lm():
    return MaskedLM(ModelStore())


@pytest.fixture(scope="session")
def spell(speller, lm):
    """The speller's findings alone, each with the text that it underlines."""

    def spell(text, use_model=True, **settings):
        sentences = split(text).sentences
        analysed = [(s, speller.suspects(s, lm if use_model else None)) for s in sentences]
        judged = zip(sentences, speller.judge(analysed, Settings(**settings)), strict=True)
        return [(s.text[f.start : f.end], f) for s, findings in judged for f in findings]

    return spell


@pytest.fixture(scope="session")
def fixes(spell):
    return lambda text, **settings: {word: f.replacements[0] for word, f in spell(text, **settings)}
