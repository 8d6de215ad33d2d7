"""Both networks in torch, at full precision: for a GPU, and as the reference for the int8 graphs."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from corrigo.errors import ModelError
from corrigo.models.encoder import Indices, Reading, head_names
from corrigo.models.runtime import Floats
from corrigo.models.store import DISTILROBERTA, ModelStore
from corrigo.models.trained import read_trained

try:
    import torch
except ImportError as error:
    raise ModelError("a device needs torch: install Corrigo with its `torch` extra") from error

from corrigo.models.torch_roberta import LAYERS, PADDING, Roberta, published_weights

Request = tuple[list[int], ...]
Answer = TypeVar("Answer")


class DeviceEncoder:
    def __init__(self, store: ModelStore, weights: Path, exits: Sequence[int]) -> None:
        self._device, self._heads = _usable(store), head_names(exits, len(LAYERS))
        trained = {name: torch.tensor(w, device=self._device) for name, w in read_trained(weights).items()}
        self._network = Roberta(published_weights(store.published(DISTILROBERTA), self._device) | trained)
        self._batcher = Batcher(self._run)

    def __call__(self, reading: Reading) -> "_FinishedRun":
        return _FinishedRun(self._batcher.ask(reading))

    def _run(self, requests: Sequence[Request]) -> list[tuple[Floats, ...]]:
        ids, first, last = _padded(requests, self._device)
        states, counts = list(self._network.states(ids)), [len(request[1]) for request in requests]
        logits = (self._network.head(name, states[n - 1], first, last) for n, name in self._heads.items())
        return list(zip(*(_parts(each, counts) for each in logits), strict=True))


class _FinishedRun:
    """A device runs every stage at once, for every token."""

    def __init__(self, logits: Sequence[Floats]) -> None:
        self._logits = iter(logits)

    def advance(self, tokens: Indices) -> Floats:
        return next(self._logits)[tokens]


class DeviceMaskedNetwork:
    def __init__(self, store: ModelStore, scored_pieces: int) -> None:
        self._device, self._scored = _usable(store), scored_pieces
        self._network = Roberta(published_weights(store.published(DISTILROBERTA), self._device))
        self._batcher = Batcher(self._run)

    def __call__(self, piece_ids: list[int], rows: list[int], quick: bool) -> tuple[Floats, Floats]:
        """A shortcut would save nothing here."""
        return self._batcher.ask((piece_ids, rows))

    def _run(self, requests: Sequence[Request]) -> list[tuple[Floats, Floats]]:
        ids, rows = _padded(requests, self._device)
        *_, states = self._network.states(ids)
        masked = states.take_along_dim(rows[..., None], 1)[rows > 0]
        predicted, logits = self._network.predict(masked, self._scored)
        counts = [len(request[1]) for request in requests]
        return list(zip(_parts(predicted, counts), _parts(logits, counts), strict=True))


class Batcher(Generic[Answer]):
    """What threads ask while the device is busy is run together next."""

    def __init__(self, run: Callable[[Sequence[Request]], Sequence[Answer]]) -> None:
        self._run, self._busy = run, Lock()
        self._waiting = deque[tuple[Request, Future[Answer]]]()

    def ask(self, request: Request) -> Answer:
        answer = Future[Answer]()
        self._waiting.append((request, answer))
        with self._busy:
            if not answer.done():
                self._serve([self._waiting.popleft() for _ in range(len(self._waiting))])
        return answer.result()

    def _serve(self, batch: Sequence[tuple[Request, Future[Answer]]]) -> None:
        requests, answers = zip(*batch, strict=True)
        try:
            for answer, result in zip(answers, self._run(requests), strict=True):
                answer.set_result(result)
        except Exception as error:
            for answer in answers:
                answer.set_exception(error)


def _usable(store: ModelStore) -> str:
    try:
        return str(torch.zeros(1, device=store.device).device)
    except (RuntimeError, AssertionError) as error:  # The second is what a build without CUDA raises.
        cause = str(error).partition("\n")[0]
        raise ModelError(f"cannot use the device {store.device!r}: {cause}") from error


def _padded(requests: Sequence[Request], device: str) -> Iterator[torch.Tensor]:
    """The piece ids, and then each list of places among them."""
    for field, lists in enumerate(zip(*requests, strict=True)):
        longest, padding = max(map(len, lists)), 0 if field else PADDING
        yield torch.tensor([each + [padding] * (longest - len(each)) for each in lists], device=device)


def _parts(rows: torch.Tensor, counts: list[int]) -> list[Floats]:
    return [part.numpy() for part in rows.cpu().split(counts)]
