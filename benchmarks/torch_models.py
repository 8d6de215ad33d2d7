"""The engine's two models in torch, in fp32: the reference for the int8 path."""

from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from transformers import RobertaForMaskedLM

from corrigo.english.grammar.reading import read
from corrigo.english.grammar.tagger import WEIGHTS, Tagger, Tags, looks_clean
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.runtime import Floats
from corrigo.models.store import DISTILROBERTA, ModelStore
from training.tagger.network import Network


class TorchTagger(Tagger):
    def __init__(self, store: ModelStore) -> None:
        super().__init__(store)
        self._network = Network(DISTILROBERTA.repository, DISTILROBERTA.revision, int8=False)
        weights = self._network.trained()
        for name, tensor in load_file(WEIGHTS).items():
            weights[name].data.copy_(tensor)

    @torch.no_grad()
    def tag(self, words: Sequence[str]) -> Tags | None:
        ids, first, last = (torch.tensor([field]) for field in read(words, self._pieces))
        *logits, exits = self._network(ids, ids != 1, first, last, first > 0)
        if any(looks_clean(each.numpy()) for each in exits):
            return None
        return Tags(*(each.softmax(-1).numpy() for each in logits))


class TorchLM(MaskedLM):
    def __init__(self, store: ModelStore) -> None:
        super().__init__(store)
        self._model = RobertaForMaskedLM.from_pretrained(
            DISTILROBERTA.repository, revision=DISTILROBERTA.revision
        )

    @torch.no_grad()
    def log_probabilities_at(self, piece_ids: Sequence[int], positions: Sequence[int]) -> Floats:
        states = self._model.roberta(torch.tensor([piece_ids])).last_hidden_state[0, list(positions)]
        scores: Floats = self._model.lm_head(states).log_softmax(-1).numpy()
        return scores
