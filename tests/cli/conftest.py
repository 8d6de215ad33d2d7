import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from corrigo.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty working folder, away from the user's configuration."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    for name in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def corrigo(checker, tmp_path, monkeypatch, capsysbinary):
    """Runs the command on the session's checker, with a results cache of its own."""
    monkeypatch.setattr("corrigo.cli.survey.Checker", lambda model_dir: checker)
    monkeypatch.setattr("corrigo.files.cache_dir", lambda: tmp_path / "cache")

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main(arguments)
        return Run(status, *(data.decode() for data in capsysbinary.readouterr()))

    return run


@pytest.fixture
def write():
    def write(name, text="See you tommorow.\n"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
