"""The int8 graphs against transformers in float32."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer

from corrigo.models.causal_lm import START as LINE_START
from corrigo.models.causal_lm import CausalLM
from corrigo.models.compiler.graph import compile_graph
from corrigo.models.encoder import END, MASK, MAX_PIECES, START, Encoder
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.runtime import Session
from corrigo.models.store import DISTILROBERTA, SMOLLM, ModelStore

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


def test_masked_predictions(lm, roberta):
    for sentence in SENTENCES:
        ids = [START, *lm.pieces(sentence), END]
        ids[4] = ids[8] = MASK
        logits = roberta(torch.tensor([ids])).logits[0, [4, 8]]
        assert divergence(logits, lm.log_probabilities_at(ids, [4, 8])) < 0.03


def test_candidates_of_any_length_are_ranked(lm):
    candidates = ["receive", "reprieve", "re sieve", "pneumonoultramicroscopicsilicovolcanoconiosis"]
    scores = lm.log_probabilities("I did not ", candidates, " your letter.")
    assert scores == sorted(scores, reverse=True)
    assert dict(lm.predictions("I did not ", " your letter.", 10))["receive"] == scores[0]


def test_a_long_context_is_clipped(lm):
    filler = "and so on " * 100_000
    assert lm.predictions(f"{filler}. Thank you very ", f". {filler}", 1)[0][0] == "much"


def test_results_do_not_depend_on_other_threads(lm):
    def score(sentence):
        return lm.log_probabilities_at([START, *lm.pieces(sentence), MASK, END], [2]).tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(score, SENTENCES * 3)) == [score(sentence) for sentence in SENTENCES] * 3


def test_encoder_stages_with_an_adapter(roberta, tmp_path, monkeypatch):
    monkeypatch.setenv("CORRIGO_CACHE_DIR", str(tmp_path))
    random = np.random.default_rng(0)
    down, up, bias = (random.normal(0, 0.1, shape).astype(np.float16) for shape in [(4, 768), (768, 4), 768])
    value, norm = "encoder.layer.1.attention.self.value", "encoder.layer.3.output.LayerNorm.bias"
    bias += roberta.roberta.get_parameter(norm).numpy()
    adapter = tmp_path / "adapter.safetensors"
    save_file({f"{value}.lora_down": down, f"{value}.lora_up": up, norm: bias, "head.weight": up}, adapter)
    encoder = Encoder(ModelStore(), adapter, stops=(2, 4))
    ids = [START, *encoder.pieces(SENTENCES[1]), END]

    def reference():
        states = roberta.roberta(torch.tensor([ids]), output_hidden_states=True).hidden_states
        return [states[layers][0].numpy() for layers in (2, 4, 6)]

    plain = reference()
    roberta.roberta.get_parameter(f"{value}.weight").add_(
        torch.tensor(up).float() @ torch.tensor(down).float()
    )
    roberta.roberta.get_parameter(norm).copy_(torch.tensor(bias))
    for states, adapted, unadapted in zip(encoder.states(ids), reference(), plain, strict=True):
        assert relative_error(states, adapted) < 0.1 < relative_error(states, unadapted)
    assert next(encoder.states([5] * MAX_PIECES)).shape == (MAX_PIECES, 768)
    with pytest.raises(ValueError, match="513 pieces"):
        next(encoder.states([5] * (MAX_PIECES + 1)))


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
