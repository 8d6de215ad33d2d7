"""Marked text as tensors."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from corrigo.english.grammar.reading import Pieces, read, spaced_words
from corrigo.models.encoder import Reading, roberta_vocabulary
from corrigo.models.store import ModelStore
from corrigo.models.torch_roberta import PADDING
from training.tagger.labels import Label, labelled_sentences
from training.tagger.marked import Marked

Example = tuple[Reading, list[Label]]


class Batch(NamedTuple):
    ids: Tensor
    first: Tensor  # Each token's first and last piece.
    last: Tensor
    labels: Tensor  # A row for each token: operation, replacement, gap, insertion.
    pieces: int


def batches(texts: Iterable[Marked], pieces: int, device: str) -> Iterator[Batch]:
    """Sentences of like length go together, so that little is padding."""
    examples = [
        (read(spaced_words(sentence.tokens), _pieces()), labels)
        for text in texts
        for sentence, labels in labelled_sentences(text)
    ]
    group: list[Example] = []
    for example in sorted(examples, key=lambda example: len(example[0].piece_ids)):
        group.append(example)
        if len(group) * len(example[0].piece_ids) >= pieces:
            yield _batch(group, device)
            group = []
    if group:
        yield _batch(group, device)


def _batch(group: list[Example], device: str) -> Batch:
    ids, first, last = (
        pad_sequence([torch.tensor(reading[field]) for reading, _ in group], True, padding).to(device)
        for field, padding in enumerate((PADDING, 0, 0))
    )
    labels = torch.tensor([astuple(label) for _, labels in group for label in labels], device=device)
    return Batch(ids, first, last, labels, int((ids != PADDING).sum()))


@cache
def _pieces() -> Pieces:
    return roberta_vocabulary(ModelStore()).pieces
