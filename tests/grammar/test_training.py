import random

import numpy as np
import pytest

from benchmarks.torch_models import TorchTagger
from corrigo.english.grammar.operations import WORDS, Gap, Operation
from corrigo.english.grammar.reading import spaced_words
from corrigo.english.grammar.tagger import Tagger
from corrigo.english.lexicon import load_lexicon
from corrigo.english.sentences import as_sentence
from corrigo.models.store import ModelStore
from training.tagger import marked
from training.tagger.generator import Generator
from training.tagger.habits import Habits
from training.tagger.labels import labelled_sentences


def errors(line):
    found = []
    for sentence, labels in labelled_sentences(marked.parse(line)):
        for token, label in zip(sentence.tokens, labels, strict=True):
            if label.gap:
                found.append((token.text, WORDS[label.insertion] if label.gap == Gap.INSERT else "JOIN"))
            if label.operation > 0:
                found.append((token.text, Operation(label.operation).name))
    return found


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("He {go|goes} home.", [("go", "VBZ")]),
        ("It is {|an }apple.", [("apple", "a")]),
        ("It was late{, we|. We} left.", [(",", "REPLACE")]),
        ("{The life|Life} is hard.", [("The", "DELETE")]),
        ("A {peace|piece} of {some thing|something}.", [("peace", "SLIP"), ("thing", "JOIN")]),
        ("I {like very much it|like it very much}.", [("very", "SWAP_TWO")]),
    ],
)
def test_marked_text_becomes_labels(line, expected):
    assert errors(line) == expected


def test_planted_errors_are_seeded_and_mend_to_the_original():
    habits = Habits([marked.parse("She lives {in|on} the coast and {have|has} {|a }boat.")] * 9)
    generator = Generator(
        habits, load_lexicon(), lambda word: [("peace", 1.0)] * (word == "piece"), lambda _: []
    )
    text = "Anna's house is on the hill; it has a well-known piece of art. It is old, isn't it?"
    runs = [generator.corrupt(text, 2, 3, random.Random(seed)) for seed in range(40)]
    assert {marked.right_text(run) for run in runs} == {text}
    assert len({marked.wrong_text(run) for run in runs}) > 20
    assert generator.corrupt(text, 2, 3, random.Random(0)) == runs[0]


@pytest.mark.parametrize(
    "text", ["These lamps needs new bulb, they is broken.", "When we arrived it was close."]
)
def test_the_int8_tagger_agrees_with_torch(taggers, text):
    fast, reference = (each.tag(spaced_words(as_sentence(text).tokens)) for each in taggers)
    assert np.abs(fast.operation - reference.operation).max() < 0.15
    assert np.abs(fast.gap - reference.gap).max() < 0.15


@pytest.fixture(scope="module")
def taggers():
    return Tagger(ModelStore()), TorchTagger(ModelStore())
