import os
import shutil
import subprocess
from pathlib import Path

import pytest

CONFIGURATION = Path(__file__).parents[2] / "lsp/neovim/corrigo.lua"


def test_neovim_fixes_accepts_and_completes(tmp_path, editor_environment):
    if not (nvim := shutil.which("nvim")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("nvim is not on the PATH")
    installed = tmp_path / "config/nvim"
    (installed / "lsp").mkdir(parents=True)
    shutil.copy(CONFIGURATION, installed / "lsp")
    (installed / "init.lua").write_text("vim.lsp.enable('corrigo')")
    project = tmp_path / "project"
    (project / ".git").mkdir(parents=True)
    note = project / "note.md"
    note.write_text("😀 We will recieve the guests tommorow.\n\nA visa is not\n", "utf-8")

    session = subprocess.run(
        [nvim, "--headless", "-S", Path(__file__).with_name("neovim_session.lua"), note],
        env=editor_environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
    )

    assert session.returncode == 0, session.stderr
    assert note.read_text("utf-8") == "😀 We will receive the guests tommorow.\n\nA visa is not necessary\n"
    assert (project / "corrigo-words.txt").read_text() == "tommorow\n"
