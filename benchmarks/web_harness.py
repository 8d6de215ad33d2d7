"""A real server and a real browser, for the benchmarks and the web tests."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

_FIRST_RUN_SECONDS = 900  # The model may have to be downloaded and compiled.


def connect(url: str) -> HTTPConnection:
    return HTTPConnection(urlsplit(url).netloc, timeout=600)


def post_check(connection: HTTPConnection, **fields: object) -> HTTPResponse:
    connection.request("POST", "/api/check", json.dumps(fields), {"Content-Type": "application/json"})
    return connection.getresponse()


@contextmanager
def launched_server(*options: str) -> Iterator[str]:
    """Its address, once it is ready."""
    command = [sys.executable, "-m", "corrigo_web", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url = next(word for word in server.stdout.readline().decode().split() if "://" in word)
            wait_until_ready(url, server)
            yield url
        finally:
            server.terminate()


def wait_until_ready(url: str, server: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + _FIRST_RUN_SECONDS
    while time.monotonic() < deadline and server.poll() is None:
        time.sleep(0.05)
        connection = connect(url)
        try:
            connection.request("GET", "/health")
            reply = connection.getresponse()
            if reply.status == 200:
                return
            if b'"failed"' in reply.read():
                break
        except ConnectionRefusedError:
            continue
        finally:
            connection.close()
    raise RuntimeError("the server did not get ready")


@contextmanager
def launched_browser() -> Iterator[Browser]:
    """The `chromium` on PATH."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()
