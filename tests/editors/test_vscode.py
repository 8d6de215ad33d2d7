"""Packages the extension, installs it in code-server, and uses it in Chromium.

With CORRIGO_SCREENSHOT set to a file's name, it also takes the picture for the docs.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.vscode

EXTENSION = Path(__file__).parents[2] / "lsp/vscode"
TIMEOUT = 300_000  # Milliseconds.
NOTE = """# Travel notes

We will recieve the guests at the station.
Please bring the the tickets and an umbrella.

Run `make tickets` if you have lost them.

The last train leaves at noon tommorow.
"""
USER_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "chat.disableAIFeatures": True,
    "workbench.enableExperiments": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "security.workspace.trust.startupPrompt": "never",
    "security.workspace.trust.banner": "never",
    "editor.minimap.enabled": False,
    "editor.fontSize": 16,
    "files.autoSave": "off",
}
QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH")


@pytest.fixture
def project(tmp_path):
    """A repository that tries to choose the server's program, by a setting and by a virtual environment."""
    folder = tmp_path / "project"
    (folder / ".vscode").mkdir(parents=True)
    (folder / ".venv/bin").mkdir(parents=True)
    impostor = folder / ".venv/bin/corrigo-ls"
    impostor.write_text(f"#!/bin/sh\ntouch '{folder}/impostor-ran'\n")
    impostor.chmod(0o755)
    (folder / ".vscode/settings.json").write_text(json.dumps({"corrigo.server.path": str(impostor)}))
    (folder / "notes.md").write_text(NOTE)
    subprocess.run([program("git"), "init", "--quiet", folder], check=True)
    return folder


@pytest.fixture
def vscode(tmp_path, editor_environment):
    """The address of a code-server that has the packaged extension."""
    code_server, npm = program("code-server"), program("npm")
    program("chromium")
    subprocess.run([npm, "run", "package"], cwd=EXTENSION, check=True)
    data = tmp_path / "code-server"
    (data / "User").mkdir(parents=True)
    (data / "User/settings.json").write_text(json.dumps(USER_SETTINGS))
    command = [code_server, "--user-data-dir", data, "--extensions-dir", tmp_path / "extensions"]
    # Unless started from a terminal, VS Code takes its PATH from a login shell.
    environment = editor_environment | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    # code-server runs the first node on the PATH, and loads no extension with one older than its own.
    environment["PATH"] = os.pathsep.join([str(Path(code_server).parent), environment["PATH"]])
    subprocess.run([*command, "--install-extension", EXTENSION / "corrigo.vsix"], env=environment, check=True)
    command += [
        "--bind-addr",
        "127.0.0.1:0",
        "--auth",
        "none",
        "--disable-telemetry",
        "--disable-update-check",
    ]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, process_group=0
    ) as server:
        try:
            yield next(match[0] for line in server.stdout if (match := re.search(r"http://127\S+", line)))
        finally:
            os.killpg(server.pid, signal.SIGKILL)


@contextmanager
def browsing(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET_BROWSER)
        page = browser.new_page(viewport={"width": 1000, "height": 520}, device_scale_factor=1.5)
        page.set_default_timeout(TIMEOUT)
        page.goto(address)
        yield page


def sees(locator, count=1):
    expect(locator).to_have_count(count, timeout=TIMEOUT)


def run_command(page, title):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(f">{title}")
    page.locator(".quick-input-list .monaco-list-row", has_text=title).first.click()


def test_vscode(vscode, project, tmp_path):
    with browsing(f"{vscode}?folder={project}") as page:
        page.get_by_role("treeitem", name="notes.md").dblclick()
        squiggles, lines = (
            page.locator(".part.editor .squiggly-info"),
            page.locator(".part.editor .view-line"),
        )
        sees(squiggles, 3)
        sees(page.locator(".statusbar-item", has_text="Corrigo: 3"))

        squiggles.last.click(force=True)
        # The request behind the bulb would cancel one made before it.
        page.locator(".part.editor [class*=lightbulb]:visible").first.wait_for()
        page.keyboard.press("Control+.")
        best = page.locator(".action-widget .monaco-list-row", has_text="Replace with “tomorrow”")
        sees(best)
        if picture := os.environ.get("CORRIGO_SCREENSHOT"):
            page.screenshot(path=picture)
        page.keyboard.press("Enter")
        sees(lines.filter(has_text="tomorrow"))
        sees(squiggles, 2)

        run_command(page, "Corrigo: Fix All That Is Nearly Certain")
        sees(lines.filter(has_text="receive"))

        sees(page.locator(".statusbar-item", has_text="Restricted Mode"))
        assert not (project / "impostor-ran").exists()

        # Git, and with it the commit message box, needs a trusted workspace.
        shutil.rmtree(project / ".venv")
        run_command(page, "Workspaces: Manage Workspace Trust")
        page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
        sees(page.locator(".notification-toast", has_text="pipx install"))
        page.locator(".workspace-trust-editor").press("Escape")
        (project / ".vscode/settings.json").write_text('{"corrigo.severity": {"spelling": "warning"}}')
        page.keyboard.press("Control+Shift+G")
        page.locator(".scm-editor").click()
        page.keyboard.type("Recieve the guests tommorow at noon")
        expect(page.locator(".scm-editor .squiggly-warning").first).to_be_visible(timeout=TIMEOUT)
