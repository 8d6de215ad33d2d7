"""Trains the edit tagger. Run it again with the same options to resume.

    python -m training.tagger.train DATA RUN --stage planted --pieces 1400000
    python -m training.tagger.train DATA RUN --stage people --pieces 1700000

RUN/STAGE.safetensors is what the engine loads.
"""

import argparse
import random
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import astuple
from functools import cache, reduce
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

from corrigo.english.grammar.reading import Pieces, Reading, read, spaced_words
from corrigo.models.store import DISTILROBERTA
from training.tagger import marked
from training.tagger.examples import Examples
from training.tagger.labels import IGNORED, Label, labelled_sentences
from training.tagger.marked import Marked
from training.tagger.network import Network, Output

BASE, REVISION = DISTILROBERTA.repository, DISTILROBERTA.revision
_RATE = 6e-4
_WARM_UP_PIECES = 30_000
_BATCH_PIECES = 400
_BATCHES_A_STEP = 2
_TEXTS_A_ROUND = 700
_SHARE_BY_PEOPLE = {"planted": 0.15, "people": 0.5}

Example = tuple[Reading, list[Label]]


class Batch(NamedTuple):
    inputs: tuple[Tensor, ...]
    labels: Tensor  # A row for each token: operation, replacement, gap, insertion.
    pieces: int


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with prose/ and human-errors.jsonl")
    parser.add_argument("run", type=Path, help="the folder for checkpoints")
    parser.add_argument("--stage", choices=_SHARE_BY_PEOPLE, required=True)
    parser.add_argument("--pieces", type=int, required=True, help="how many word pieces this stage reads")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    options.run.mkdir(parents=True, exist_ok=True)
    train(
        options.data,
        options.run,
        options.stage,
        options.pieces,
        options.seed,
        options.device,
        options.threads,
    )


def train(data: Path, run: Path, stage: str, pieces: int, seed: int, device: str, threads: int) -> None:
    network = Network(BASE, REVISION, int8=device == "cpu").to(device)
    weights = network.trained()
    optimizer = torch.optim.AdamW(weights.values(), _RATE, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    done = {"rounds": 0, "pieces": 0, "by_people": 0}
    checkpoint = run / f"{stage}.pt"
    if saved := next((path for path in (checkpoint, run / "planted.pt") if path.exists()), None):
        state = torch.load(saved, map_location=device)
        for name, weight in weights.items():
            weight.data.copy_(state["weights"][name])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"] if saved == checkpoint else done

    examples, tokenize = Examples(data), base_pieces()
    validation = list(batches(encode(marked.written(held_out=True)[:150], tokenize), device))
    by_people = round(_TEXTS_A_ROUND * _SHARE_BY_PEOPLE[stage])
    # On a processor, a batch for each thread scales far better than threads within a batch.
    pool = ThreadPoolExecutor(min(threads, _BATCHES_A_STEP))
    torch.set_num_threads(max(threads // _BATCHES_A_STEP, 1))
    while done["pieces"] < pieces:
        began, before = time.perf_counter(), done["pieces"]
        rng = random.Random(f"{seed} {stage} {done['rounds']}")
        texts = [examples.planted(rng) for _ in range(_TEXTS_A_ROUND - by_people)]
        texts += islice(examples.by_people(seed, done["by_people"]), by_people)
        round_ = list(batches(encode(texts, tokenize), device))
        rng.shuffle(round_)
        losses = []
        for first in range(0, len(round_), _BATCHES_A_STEP):
            step = round_[first : first + _BATCHES_A_STEP]
            share = 1 - done["pieces"] / pieces if stage == "people" else done["pieces"] / _WARM_UP_PIECES
            optimizer.param_groups[0]["lr"] = _RATE * min(max(share, 0.01), 1)
            losses += _step(network, optimizer, step, pool)
            done["pieces"] += sum(batch.pieces for batch in step)
        done["rounds"] += 1
        done["by_people"] += by_people
        torch.save({"weights": weights, "optimizer": optimizer.state_dict(), "done": done}, run / "partial")
        (run / "partial").replace(checkpoint)
        save_file({name: weight.detach().half().cpu() for name, weight in weights.items()}, run / "partial")
        (run / "partial").replace(run / f"{stage}.safetensors")
        speed = (done["pieces"] - before) / (time.perf_counter() - began)
        report = _validate(network, validation) if done["rounds"] % 8 == 0 else ""
        print(
            f"{done['pieces']:,} pieces, {speed:.0f}/s, loss {sum(losses) / len(losses):.3f} {report}",
            flush=True,
        )


def _step(
    network: Network, optimizer: torch.optim.Optimizer, step: list[Batch], pool: Executor
) -> list[float]:
    weights = list(network.trained().values())

    def differentiate(batch: Batch) -> tuple[float, tuple[Tensor, ...]]:
        loss = _loss(network(*batch.inputs), batch.labels)
        return loss.item(), torch.autograd.grad(loss, weights)

    losses, gradients = zip(*pool.map(differentiate, step), strict=True)
    for weight, *parts in zip(weights, *gradients, strict=True):
        weight.grad = reduce(Tensor.add, parts)
    torch.nn.utils.clip_grad_norm_(weights, 2.0)
    optimizer.step()
    return list(losses)


def base_pieces() -> Pieces:
    tokenizer = AutoTokenizer.from_pretrained(BASE, revision=REVISION, split_special_tokens=True)
    return cache(lambda word: tokenizer.encode(word, add_special_tokens=False))


def encode(texts: Iterable[Marked], pieces: Pieces) -> list[Example]:
    return [
        (read(spaced_words(sentence.tokens), pieces), labels)
        for text in texts
        for sentence, labels in labelled_sentences(text)
    ]


def batches(examples: list[Example], device: str) -> Iterator[Batch]:
    """Sentences of like length go together, so that little is padding."""
    group: list[Example] = []
    for example in sorted(examples, key=lambda example: len(example[0].piece_ids)):
        group.append(example)
        if len(group) * len(example[0].piece_ids) >= _BATCH_PIECES:
            yield _batch(group, device)
            group = []
    if group:
        yield _batch(group, device)


def _batch(group: list[Example], device: str) -> Batch:
    ids, first, last = (
        pad_sequence([torch.tensor(reading[field]) for reading, _ in group], True, padding).to(device)
        for field, padding in enumerate((1, 0, 0))
    )
    labels = torch.tensor([astuple(label) for _, labels in group for label in labels], device=device)
    return Batch((ids, ids != 1, first, last, first > 0), labels, int((ids != 1).sum()))


def _loss(output: Output, labels: Tensor) -> Tensor:
    operation, replacement, gap, insertion = (
        cross_entropy(logits, labels[:, column], ignore_index=IGNORED, reduction="sum")
        for column, logits in enumerate(output[:4])
    )
    is_error = ((labels[:, 0] > 0) | (labels[:, 2] > 0)).float()
    exits = sum(
        binary_cross_entropy_with_logits(logits, is_error, reduction="sum") for logits in output.exits
    )
    return (operation + gap + 0.5 * (replacement + insertion) + 0.2 * exits) / _BATCH_PIECES


@torch.no_grad()
def _validate(network: Network, validation: list[Batch]) -> str:
    """The F0.5 of the tagger's own labels on held-out text, at the best threshold."""
    scores: list[tuple[float, bool]] = []
    wanted, loss = 0, 0.0
    for batch in validation:
        output = network(*batch.inputs)
        loss += _loss(output, batch.labels).item() / len(validation)
        for column in (0, 2):
            probability, choice = output[column].softmax(-1)[:, 1:].max(-1)
            gold, gold_word = batch.labels[:, column], batch.labels[:, column + 1]
            word = output[column + 1].argmax(-1)
            right = (choice + 1 == gold) & ((gold_word == IGNORED) | (word == gold_word))
            scores += zip(probability.tolist(), right.tolist(), strict=True)
            wanted += int((gold > 0).sum())
    found = torch.tensor([right for _, right in sorted(scores, reverse=True)]).cumsum(0)
    best = (1.25 * found / (0.25 * wanted + torch.arange(1, len(found) + 1))).max()
    return f"held out: loss {loss:.3f}, F0.5 {100 * best:.1f}"


if __name__ == "__main__":
    main()
