"""Writes a trained student as the file that the engine ships.

python -m training.tagger.export RUN/student.safetensors
"""

import argparse
from pathlib import Path

import torch
from safetensors.torch import load_file

from corrigo.english.grammar.tagger import WEIGHTS
from corrigo.models.store import DISTILROBERTA, ModelStore
from corrigo.models.torch_roberta import Roberta, published_weights
from corrigo.models.trained import write_trained
from training.tagger import marked
from training.tagger.batches import batches
from training.tagger.student import inputs_of

_SAMPLE_TEXTS = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("student", type=Path)
    student = load_file(parser.parse_args().student)
    network = Roberta(published_weights(ModelStore().published(DISTILROBERTA), "cpu") | student)
    sample = list(batches(marked.written(held_out=True)[:_SAMPLE_TEXTS], 400, "cpu"))
    with torch.no_grad():
        sizes = {name: rows.square().mean(0).sqrt() for name, rows in inputs_of(network, sample).items()}
    write_trained(WEIGHTS, *({name: each.numpy() for name, each in t.items()} for t in (student, sizes)))


if __name__ == "__main__":
    main()
