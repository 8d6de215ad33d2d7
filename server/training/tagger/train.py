"""Trains the edit tagger, one stage at a time. Run a stage again with the same options to resume it.

    python -m training.tagger.train DATA RUN STAGE

The stages, in order: `planted` and `people` train the teacher; `student` prunes it and teaches
what is left. Each writes RUN/STAGE.safetensors.
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file

from corrigo.models.store import DISTILROBERTA, ModelStore
from corrigo.models.torch_roberta import Roberta, published_weights
from training.tagger import marked
from training.tagger.batches import Batch, batches
from training.tagger.examples import Examples
from training.tagger.learner import Learner, validate
from training.tagger.prune import Shape, prune
from training.tagger.student import Student
from training.tagger.teacher import Teacher


class Stage(NamedTuple):
    after: str | None
    pieces: int  # How many it reads.
    share_by_people: float
    last_rate: float  # As a share of the first.
    shape: Shape | None = None


# The first three layers read every sentence, and the rest only a doubtful one, so those are kept wider.
_STUDENT = Shape(heads=(7, 8, 8, 9, 8, 6), neurons=(1024, 1216, 1152, 1664, 1408, 960))
STAGES = {
    "planted": Stage(None, 1_400_000, 0.15, 1),
    "people": Stage("planted", 1_700_000, 0.5, 0.01),
    "student": Stage("people", 2_800_000, 0.42, 0.01, _STUDENT),
}
_TEACHER = "people"
_WARM_UP_PIECES = 30_000
_BATCHES_A_STEP = 2
_TEXTS_A_ROUND = 700
_VALIDATION_TEXTS = 150
_SAMPLE_BATCHES = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with prose/ and human-errors.jsonl")
    parser.add_argument("run", type=Path, help="the folder for checkpoints")
    parser.add_argument("stage", choices=STAGES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    options.run.mkdir(parents=True, exist_ok=True)
    Training(Examples(options.data), options.run, options.stage, options.seed, options.device).run()


class Training:
    def __init__(self, examples: Examples, folder: Path, name: str, seed: int, device: str) -> None:
        self._examples, self._folder, self._name, self._device = examples, folder, name, device
        self._stage, self._seed = STAGES[name], f"{seed} {name}"
        self._base = published_weights(ModelStore().published(DISTILROBERTA), device)

    def run(self) -> None:
        learner, stage = self._learner(), self._stage
        rounds, pieces = self._resume(learner)
        held_out = random.Random(0).sample(marked.written(held_out=True), _VALIDATION_TEXTS)
        validation = list(batches(held_out, learner.batch_pieces, self._device))
        # On a processor, a batch for each thread scales far better than threads within a batch.
        pool = ThreadPoolExecutor(min(torch.get_num_threads(), _BATCHES_A_STEP))
        torch.set_num_threads(max(torch.get_num_threads() // _BATCHES_A_STEP, 1))
        while pieces < stage.pieces:
            began, before, losses = time.perf_counter(), pieces, []
            round_ = iter(self._round(rounds, learner.batch_pieces))
            while pieces < stage.pieces and (step := list(islice(round_, _BATCHES_A_STEP))):
                progress = pieces / stage.pieces
                share = min(0.01 + pieces / _WARM_UP_PIECES, 1 + (stage.last_rate - 1) * progress)
                losses.append(learner.step(step, share, progress, pool))
                pieces += sum(batch.pieces for batch in step)
            rounds += 1
            self._save(learner, rounds, pieces)
            speed, loss = (pieces - before) / (time.perf_counter() - began), sum(losses) / len(losses)
            report = (
                validate(learner.network, validation) if rounds % 6 == 0 or pieces >= stage.pieces else ""
            )
            print(f"{pieces:,} pieces, {speed:.0f}/s, loss {loss:.3f} {report}", flush=True)

    def _learner(self) -> Learner:
        if not self._stage.shape:
            return Teacher(self._base)
        sample, pruned = self._round(0, Student.batch_pieces), f"{self._name}-pruned"
        if not self._path(pruned).exists():
            network = prune(self._network(str(self._stage.after)), self._stage.shape, sample)
            save_file(network.own_weights(), self._path(pruned))
        return Student(self._network(pruned), self._network(_TEACHER), sample[:_SAMPLE_BATCHES])

    def _network(self, name: str) -> Roberta:
        return Roberta(self._base | load_file(self._path(name), self._device))

    def _round(self, number: int, batch_pieces: int) -> list[Batch]:
        rng = random.Random(f"{self._seed} {number}")
        by_people = round(_TEXTS_A_ROUND * self._stage.share_by_people)
        texts = [self._examples.planted(rng) for _ in range(_TEXTS_A_ROUND - by_people)]
        texts += islice(self._examples.by_people(self._seed, number * by_people), by_people)
        round_ = list(batches(texts, batch_pieces, self._device))
        rng.shuffle(round_)
        return round_

    def _resume(self, learner: Learner) -> tuple[int, int]:
        """The rounds and pieces that are done. The teacher's second stage goes on from its first."""
        own = self._path(self._name, ".pt")
        earlier = (
            self._path(self._stage.after, ".pt") if self._stage.after and not self._stage.shape else None
        )
        if not (saved := own if own.exists() else earlier):
            return 0, 0
        state = torch.load(saved, map_location=self._device)
        for name, weight in learner.weights.items():
            weight.data.copy_(state["weights"][name])
        learner.optimizer.load_state_dict(state["optimizer"])
        return (state["rounds"], state["pieces"]) if saved == own else (0, 0)

    def _save(self, learner: Learner, rounds: int, pieces: int) -> None:
        partial = self._folder / "partial"
        state = {"weights": learner.weights, "optimizer": learner.optimizer.state_dict()}
        torch.save(state | {"rounds": rounds, "pieces": pieces}, partial)
        partial.replace(self._path(self._name, ".pt"))
        save_file(learner.result(), partial)
        partial.replace(self._path(self._name))

    def _path(self, name: str, suffix: str = ".safetensors") -> Path:
        return self._folder / f"{name}{suffix}"


if __name__ == "__main__":
    main()
