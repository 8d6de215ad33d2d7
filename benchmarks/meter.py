"""What the processes that a benchmark has started use, with all their children. Its own use is left out."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from threading import Event, Thread
from typing import NamedTuple, Self

import psutil

_SAMPLE_SECONDS = 0.02
_SAMPLES_A_SEARCH = 25  # Looking for new processes costs far more than asking the known ones.


class Usage(NamedTuple):
    wall: float  # Seconds.
    cpu: float
    peak_megabytes: float  # Since the meter started.


class Meter:
    def __enter__(self) -> Self:
        self._peak, self._stopped = 0.0, Event()
        self._sampler = Thread(target=self._sample)
        self._sampler.start()
        self._cpu, self._wall = cpu_seconds(), time.perf_counter()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._sampler.join()

    def lap(self) -> Usage:
        """The times since the last lap."""
        wall, cpu = time.perf_counter() - self._wall, cpu_seconds()
        usage = Usage(wall, cpu - self._cpu, max(self._peak, megabytes()))
        self._cpu, self._wall = cpu, time.perf_counter()
        return usage

    def _sample(self) -> None:
        processes: list[psutil.Process] = []
        for number in count():
            if self._stopped.wait(_SAMPLE_SECONDS):
                return
            if number % _SAMPLES_A_SEARCH == 0 or not processes:
                processes = _descendants()
            self._peak = max(self._peak, megabytes(processes))


def megabytes(processes: Iterable[psutil.Process] = ()) -> float:
    """Resident now."""
    total = 0
    for process in processes or _descendants():
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def cpu_seconds() -> float:
    """A process that has ended is counted in its parent's figures for children."""
    total = os.times().children_user + os.times().children_system
    for process in _descendants():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def _descendants() -> list[psutil.Process]:
    return psutil.Process().children(recursive=True)
