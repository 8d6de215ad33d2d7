"""The torch path, on a GPU if there is one."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
import torch

from corrigo import Checker, apply_fixes
from corrigo.errors import ModelError
from corrigo.models.on_device import Batcher

TEXTS = [
    "These printers needs more paper tommorow.",
    "It is good to now that you are safe.",
    "The committee, which meets on the first Monday of each month, has not yet published its report.",
    "I have three brother.",
]


def test_a_device_mends_the_same_errors_alone_and_in_a_batch(checker):
    on_device = Checker(device="cuda" if torch.cuda.is_available() else "cpu", cached_sentences=1)
    together = on_device.check_all(TEXTS)
    assert [*map(apply_fixes, TEXTS, together)] == [*map(apply_fixes, TEXTS, checker.check_all(TEXTS))]
    assert [len(findings) for findings in together] == [2, 1, 0, 1]
    for text, findings in zip(TEXTS, together, strict=True):
        alone = [finding.confidence for finding in on_device.check(text)]
        assert alone == pytest.approx([finding.confidence for finding in findings], abs=1e-3)


@pytest.mark.parametrize("device", ["abacus", "cuda:99"])
def test_a_missing_device_is_named(device, monkeypatch):
    monkeypatch.setenv("CORRIGO_DEVICE", device)
    with pytest.raises(ModelError, match=f"cannot use the device '{device}'"):
        Checker().load()


def test_without_torch_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "corrigo.models.on_device")
    with pytest.raises(ModelError, match="`torch` extra"):
        Checker(device="cuda").load()


def test_waiting_requests_run_together_and_share_a_failure():
    started, release, sizes = Event(), Event(), []

    def run(requests):
        sizes.append(len(requests))
        started.set()
        release.wait()
        if len(requests) > 1:
            raise MemoryError
        return requests

    batcher = Batcher(run)
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(batcher.ask, "first")
        started.wait()
        rest = [pool.submit(batcher.ask, number) for number in range(3)]
        while len(batcher._waiting) < 3:
            release.wait(0.001)
        release.set()
    assert (first.result(), sizes) == ("first", [1, 3])
    assert all(isinstance(future.exception(), MemoryError) for future in rest)
