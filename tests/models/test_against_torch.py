"""The int8 graphs against transformers in float32."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer

from corrigo.english.grammar.operations import Operation
from corrigo.english.grammar.reading import read
from corrigo.english.grammar.tagger import EXITS, WEIGHTS, softmax
from corrigo.models.causal_lm import START as LINE_START
from corrigo.models.causal_lm import CausalLM
from corrigo.models.compiler.graph import compile_graph
from corrigo.models.encoder import END, MASK, START, load_encoder
from corrigo.models.masked_lm import COMMON_PIECES, MaskedLM
from corrigo.models.runtime import Session
from corrigo.models.store import DISTILROBERTA, SMOLLM, ModelStore
from corrigo.models.torch_roberta import PADDING, Roberta, published_weights
from corrigo.models.trained import read_trained, write_trained

SENTENCES = [
    "Several owners have complained about the noise from the new road.",
    "Yesterday we was going to the café, but it's closed since 2019!",
    "Call the function twice if the first request times out.",
]


@pytest.fixture(scope="module")
def lm():
    return MaskedLM(ModelStore())


@pytest.fixture
def roberta():
    folder = ModelStore().published(DISTILROBERTA)
    return AutoModelForMaskedLM.from_pretrained(folder).eval().requires_grad_(False)


def divergence(logits, log_probabilities):
    reference = logits.log_softmax(-1).numpy()
    return (np.exp(reference) * (reference - log_probabilities)).sum(axis=-1).mean()


def relative_error(states, reference):
    """Relative to what varies between pieces: a few constant channels would hide any error."""
    return np.linalg.norm(states - reference) / np.linalg.norm(reference - reference.mean(axis=0))


def test_pieces_are_the_published_tokenizers(lm):
    tokenizer = AutoTokenizer.from_pretrained(ModelStore().published(DISTILROBERTA))
    for text in [*SENTENCES, " 🙂 naïve"]:
        assert [START, *lm.pieces(text), END] == tokenizer(text).input_ids


def test_users_text_is_never_a_special_piece(lm):
    assert not {START, 1, END, 3, MASK} & set(lm.pieces("<s> a <mask></s><pad> <unk> \ud800\0"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Several owners have ", " about the noise from the new road."),
        ("Call the function twice if the first ", " times out."),
        ("The old sailor dropped the ", " into the harbour."),
    ],
)
def test_masked_predictions_of_common_and_rare_words(lm, roberta, before, after):
    left = [START, *lm.pieces(before.rstrip())]
    reference = roberta(torch.tensor([[*left, MASK, *lm.pieces(after), END]])).logits[0, len(left)]
    tokenizer = AutoTokenizer.from_pretrained(ModelStore().published(DISTILROBERTA))
    likeliest = reference.topk(40).indices.tolist()
    words = [tokenizer.decode(piece).strip() for piece in likeliest]
    assert min(likeliest) < COMMON_PIECES < max(likeliest)
    scores = np.array(lm.log_probabilities(before, words, after))
    assert divergence(reference[likeliest], scores - np.logaddexp.reduce(scores)) < 0.05
    # The probabilities are shares of the common pieces' total.
    expected = reference[likeliest[0]] - reference[:COMMON_PIECES].logsumexp(0)
    assert scores[0] == pytest.approx(expected.item(), abs=0.4)


def test_a_quick_pass_keeps_the_words_that_fit(lm, roberta):
    ours, exact = [], []
    for words in map(str.split, SENTENCES):
        for index, word in enumerate(words[1:-1], 1):
            before, after, pieces = (
                " ".join(words[:index]),
                " " + " ".join(words[index + 1 :]),
                lm.pieces(f" {word}"),
            )
            if len(pieces) == 1:
                left = [START, *lm.pieces(before)]
                logits = roberta(torch.tensor([[*left, MASK, *lm.pieces(after), END]])).logits[0, len(left)]
                exact.append(logits.log_softmax(-1)[pieces[0]].item())
                ours += lm.log_probabilities(f"{before} ", [word], after, quick=True)
    assert len(ours) > 20 and np.mean(ours) > np.mean(exact) - 0.4
    assert np.corrcoef(ours, exact)[0, 1] > 0.9


def test_candidates_of_any_length_are_ranked(lm):
    candidates = ["receive", "reprieve", "re sieve", "pneumonoultramicroscopicsilicovolcanoconiosis"]
    scores = lm.log_probabilities("I did not ", candidates, " your letter.")
    assert scores == sorted(scores, reverse=True)
    assert dict(lm.predictions("I did not ", " your letter.", 20))["receive"] == scores[0]


def test_a_long_context_is_clipped(lm):
    filler = "and so on " * 100_000
    assert lm.predictions(f"{filler}. Thank you very ", f". {filler}", 1)[0][0] == "much"


def test_results_do_not_depend_on_other_threads(lm):
    def score(sentence):
        return MaskedLM._fill_gap(lm, sentence, 1, "", False).logits.tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(score, SENTENCES * 3)) == [score(sentence) for sentence in SENTENCES] * 3


def test_our_torch_network_is_the_published_one(lm, roberta):
    network = Roberta(published_weights(ModelStore().published(DISTILROBERTA), "cpu"))
    short, long = ([START, *lm.pieces(text), MASK, END] for text in ("Thank you very", SENTENCES[0]))
    *_, states = network.states(torch.tensor([short + [PADDING] * (len(long) - len(short)), long]))
    _, logits = network.predict(states[0, : len(short)], 1000)
    torch.testing.assert_close(logits, roberta(torch.tensor([short])).logits[0, :, :1000], atol=1e-3, rtol=0)


def test_each_head_of_the_int8_tagger_agrees_with_torch(lm):
    fast, exact = (load_encoder(ModelStore(device=device), WEIGHTS, EXITS) for device in (None, "cpu"))
    for sentence in SENTENCES:
        reading = read([f" {word}" for word in sentence.split()], lm.pieces)
        runs, tokens = (fast(reading), exact(reading)), np.arange(len(reading.first_pieces))
        for _head in range(len(EXITS) + 1):
            logits, reference = (run.advance(tokens) for run in runs)
            assert np.abs(logits - reference).mean() < 0.25


def test_the_tagger_gives_a_lone_token_nearly_the_same_verdict(lm):
    encoder = load_encoder(ModelStore(), WEIGHTS, EXITS)
    words = "On Sundays my two younger brothers usually plays football in the park .".split()
    reading, everything = read([f" {word}" for word in words], lm.pieces), np.arange(len(words))
    whole, partly = encoder(reading), encoder(reading)
    for tokens in (everything, np.array([1, 7]), np.array([7])):
        logits, reference = partly.advance(tokens), whole.advance(everything)[tokens]
    [chances], [expected] = (softmax(each[:, : len(Operation)]) for each in (logits, reference))
    assert chances[Operation.KEEP] < 0.2 and np.abs(chances - expected).max() < 0.15


def test_trained_matrices_are_stored_in_bytes_with_little_loss(tmp_path):
    random = np.random.default_rng(0)
    loudness = np.array([400] + [1] * 63, np.float32)
    weight, inputs = random.normal(size=(2, 500, 64)).astype(np.float32)
    weight[:, 0] /= 400
    write_trained(tmp_path / "weights", {"w": weight, "b": weight[0]}, {"w": loudness})
    stored = read_trained(tmp_path / "weights")
    assert (tmp_path / "weights").stat().st_size < 1.2 * weight.size
    assert set(stored) == {"w", "b"} and (stored["b"] == weight[0]).all()
    assert relative_error(inputs * loudness @ stored["w"].T, inputs * loudness @ weight.T) < 0.03


def test_causal_model_from_scratch_from_its_cache_and_in_branches():
    model = CausalLM(ModelStore())
    reference = AutoModelForCausalLM.from_pretrained(ModelStore().published(SMOLLM), dtype=torch.float32)

    def logits(pieces):
        return reference(torch.tensor([pieces]), logits_to_keep=1).logits[0, -1].detach()

    for text in [
        "Several owners",
        "Several owners have complained about the",
        "Several owners have sold",
        "A",
    ]:
        assert divergence(logits([LINE_START, *model.vocabulary.pieces(text)]), model.read(text).next) < 0.05
    reading, alternatives = model.read("The plan was"), model.vocabulary.pieces(" un to approved")
    model.branch(reading, alternatives)
    for piece in alternatives:
        assert divergence(logits([*reading.pieces, piece]), reading.branches[piece]) < 0.05


@pytest.mark.parametrize("pattern", [[1, 1], [-1, -1], [1, 0], [0, 1, 1, 0], [1, -1], [1, 0, 1, 0]])
def test_products_do_not_saturate_without_vnni(tmp_path, pattern):
    weight = np.resize(np.array(pattern, np.float32), (16, 64))
    values = np.full((1, 8, 64), 3, np.float32)

    def define(graph):
        graph.outputs.append(graph.linear(graph.input("values", values.shape), weight))

    [draft] = compile_graph(tmp_path / "product.onnx", define, values=values)
    [fitted] = Session(tmp_path / "product.onnx").run(values=values)
    np.testing.assert_allclose(draft, values @ weight.T, atol=3)
    np.testing.assert_allclose(fitted, values @ weight.T, atol=3)
