import os
import shutil
import socket
import subprocess
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.web_harness import launched_browser, wait_until_ready
from corrigo_web.app import create_app
from corrigo_web.options import Options

PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def client(checker):
    checker.load()
    return create_app(checker, Options(origins=("https://friend.example", "moz-extension://*"))).test_client()


@pytest.fixture(scope="session")
def server():
    """The address of a real server, started by the Procfile's command but kept on loopback."""
    command = (Path(__file__).parents[2] / "Procfile").read_text().removeprefix("web:").strip()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"PORT": str(port), "PATH": path}
    with subprocess.Popen(f"exec {command} --host 127.0.0.1", shell=True, env=environment) as process:
        try:
            wait_until_ready(url := f"http://127.0.0.1:{port}", process)
            yield url
        finally:
            process.terminate()


# Not for the whole session: Playwright runs an event loop, which would clash with the asyncio tests'.
@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with launched_browser() as browser:
        yield browser


@pytest.fixture
def open_page(browser, server):
    """Opens pages, and fails the test on a script error, a blocked resource or a request to another host."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on(
            "console", lambda message: "Security Policy" in message.text and faults.append(message.text)
        )
        context.on("request", lambda request: server in request.url or faults.append(request.url))
        page = context.new_page()
        page.goto(server)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()
