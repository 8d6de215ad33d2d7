import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from corrigo.english.grammar.operations import WORDS, Gap, Operation
from corrigo.english.grammar.tagger import WEIGHTS
from corrigo.english.lexicon import load_lexicon
from corrigo.models.store import DISTILROBERTA, ModelStore
from corrigo.models.torch_roberta import Roberta, published_weights
from corrigo.models.trained import read_trained
from training.tagger import marked
from training.tagger.batches import batches
from training.tagger.generator import Generator
from training.tagger.habits import Habits
from training.tagger.labels import labelled_sentences
from training.tagger.learner import label_loss, logits_of
from training.tagger.prune import HEAD_SIZE, Shape, prune
from training.tagger.student import Student
from training.tagger.teacher import Teacher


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


@pytest.fixture(scope="module")
def base():
    return published_weights(ModelStore().published(DISTILROBERTA), "cpu")


@pytest.fixture(scope="module")
def sample():
    return list(batches(marked.written(held_out=True)[:12], 300, "cpu"))


def test_the_teacher_learns_and_its_adapters_merge(base, sample):
    teacher, batch = Teacher(base), sample[0]
    with ThreadPoolExecutor(1) as pool:
        losses = [teacher.step([batch], 1, 0, pool) for _ in range(3)]
    assert losses[-1] < 0.9 * losses[0]
    merged = label_loss(logits_of(Roberta(base | teacher.result()), batch)[1], batch.labels)
    assert merged.item() == pytest.approx(teacher.loss(batch, 0).item(), rel=0.05)


def test_a_pruned_tagger_keeps_most_verdicts_and_learns_on(base, sample):
    whole = Roberta(base | {name: torch.tensor(w) for name, w in read_trained(WEIGHTS).items()})
    pruned = prune(whole, Shape([4] * 6, [512] * 6), sample)
    assert pruned.weights["encoder.layer.2.attention.self.key.weight"].shape == (4 * HEAD_SIZE, 768)
    assert pruned.weights["encoder.layer.2.output.dense.weight"].shape == (768, 512)
    batch = sample[1]
    before, after = (logits_of(network, batch)[1][0].argmax(-1) for network in (whole, pruned))
    assert before.count_nonzero() > 10 and (before != after).sum() < before.count_nonzero() / 3
    student = Student(pruned, whole, sample[:1])
    with ThreadPoolExecutor(1) as pool:
        losses = [student.step([batch], 0.2, 0, pool) for _ in range(3)]
    assert losses[-1] < losses[0]
