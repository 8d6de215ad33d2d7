"""First runs, each in a process of its own, against a stand-in for the hub on the loopback address."""

import hashlib
import os
import socket
import subprocess
import sys

import pytest

from corrigo.errors import ModelError
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import DISTILROBERTA, SMOLLM, ModelStore, Source
from tests.models.hub import serving

REVISION = "a" * 40
FILES = {name: name.encode() * 1000 for name in Source.files}
DOWNLOAD = f"""
from corrigo.errors import ModelError
from corrigo.models.store import ModelStore, Source
source = Source("some/model", "{REVISION}", "{hashlib.sha256(b"".join(FILES.values())).hexdigest()}")
try:
    print(ModelStore(progress=print).published(source))
except ModelError as error:
    print(error)
"""


@pytest.fixture
def hub(tmp_path):
    with serving(FILES, REVISION, tmp_path / "hub") as server:
        yield server


@pytest.fixture
def start(hub):
    def start(code, **variables):
        environment = os.environ | hub.variables | {"HF_TOKEN": "secret"} | variables
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", code], env=environment, **pipes)

    return start


@pytest.fixture
def run(start):
    def run(code=DOWNLOAD, **variables):
        output, errors = start(code, **variables).communicate()
        assert errors == ""
        return output.splitlines()

    return run


def weights(tmp_path):
    return tmp_path / "hub/models--some--model/snapshots" / REVISION / "model.safetensors"


def test_a_download_reports_progress_sends_no_token_and_happens_once(run, hub):
    *progress, folder = run()
    assert progress[-1] == "Downloading model 17000 17000"
    assert not any("Authorization" in headers for headers in hub.requests)
    hub.requests.clear()
    assert run() == [folder]
    assert hub.requests == []


def test_a_killed_or_damaged_download_is_fetched_again(start, run, hub, tmp_path):
    hub.victim = start(DOWNLOAD)
    hub.victim.communicate()
    assert not weights(tmp_path).exists()
    hub.victim = None
    run()
    weights(tmp_path).write_bytes(b"damaged")
    run()
    assert weights(tmp_path).read_bytes() == FILES["model.safetensors"]


def test_other_weights_than_the_pinned_ones_are_refused(run, hub):
    hub.files["model.safetensors"] = b"other"
    assert "arrived damaged" in run()[-1]


def test_with_no_model_and_no_network_the_error_says_how_to_get_it(run):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        [message] = run(HF_ENDPOINT=f"http://127.0.0.1:{refusing.getsockname()[1]}")
    assert "hf download some/model" in message
    assert "CORRIGO_MODEL_DIR" in message


def test_an_unwritable_download_folder_is_named(run, tmp_path):
    (tmp_path / "hub").write_text("a file in the way")
    assert "HF_HOME" in run()[-1]


def test_a_warm_start_imports_no_downloader_or_compiler_and_reports_to_nobody(run):
    MaskedLM(ModelStore())
    code = """
import os, sys
from corrigo.models.masked_lm import MaskedLM, ModelStore
MaskedLM(ModelStore())
print(os.environ["ORT_DISABLE_TELEMETRY"], *{"huggingface_hub", "onnx", "torch"} & set(sys.modules))
"""
    inherited = {name: value for name, value in os.environ.items() if name == "CORRIGO_MODEL_DIR"}
    assert run(code, ORT_DISABLE_TELEMETRY="0", **inherited) == ["1"]


def test_a_local_folder_needs_no_network(run, hub, tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / DISTILROBERTA.name).symlink_to(ModelStore().published(DISTILROBERTA))
    code = """
from corrigo.models.masked_lm import MaskedLM, ModelStore
print(MaskedLM(ModelStore()).predictions("Thank you very ", ".", 1)[0][0])
"""
    assert run(code, CORRIGO_MODEL_DIR=str(tmp_path / "models"), CORRIGO_CACHE_DIR=str(tmp_path)) == ["much"]
    assert hub.requests == []


def test_a_local_folder_without_a_usable_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CORRIGO_CACHE_DIR", str(tmp_path / "cache"))
    with pytest.raises(ModelError, match="no readable copy of distilroberta-base"):
        MaskedLM(ModelStore(tmp_path))
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ModelError, match="cannot compile distilroberta-base"):
        MaskedLM(ModelStore(tmp_path))
    with pytest.raises(ModelError, match="no readable copy of SmolLM2"):
        ModelStore(tmp_path).published(SMOLLM)
