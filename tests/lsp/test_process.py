import json
import subprocess
import sys

import pytest

from benchmarks.lsp_harness import launched_session
from tests.lsp.editor import SERVER, TIMEOUT, environment, start

# Writes to stdout, from Python and beneath it, in the middle of a session.
NOISY_SERVER = """
import os, corrigo, corrigo_lsp
begin = corrigo.Checker.begin
def noisy(*arguments, **options):
    print("from Python", flush=True)
    os.write(1, b"from C")
    return begin(*arguments, **options)
corrigo.Checker.begin = noisy
corrigo_lsp.main()
"""
# Its first check cannot start until the model is asked for, as if the word indexes took that long to build.
SLOW_SERVER = """
import threading, corrigo, corrigo_lsp
asked, begin = threading.Event(), corrigo.Checker.begin
corrigo.Checker.load = lambda *_: asked.set()
corrigo.Checker.begin = lambda *arguments, **options: asked.wait() and begin(*arguments, **options)
corrigo_lsp.main()
"""
COUNTING_SERVER = """
import corrigo_lsp.commands
corrigo_lsp.commands.COMMANDS["count"] = lambda ls: len(ls.protocol._request_futures)
corrigo_lsp.main()
"""


@pytest.fixture
def launch(tmp_path):
    servers = []

    def launch(*command, editor_pid=None):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        server = subprocess.Popen([*command, "--model-dir", tmp_path], env=environment(tmp_path), **pipes)
        servers.append(server)
        send(server, "initialize", {"processId": editor_pid, "capabilities": {}}, id=1)
        assert "result" in receive(server)
        return server

    yield launch
    for server in servers:
        with server:
            server.kill()


def send(server, method, params=None, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive(server):
    headers = dict(line.split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
    return json.loads(server.stdout.read(int(headers[b"Content-Length"])))


def test_only_protocol_on_stdout_and_no_text_on_stderr(launch):
    server = launch(sys.executable, "-c", NOISY_SERVER)
    send(server, "textDocument/didOpen", {"textDocument": {"text": "A secret with no address."}})
    item = {"uri": "untitled:1", "languageId": "text", "version": 1, "text": "A secret for tommorow."}
    send(server, "textDocument/didOpen", {"textDocument": item})
    while receive(server)["method"] != "textDocument/publishDiagnostics":
        pass
    send(server, "shutdown", id=2)
    while receive(server).get("id") != 2:
        pass
    send(server, "exit")
    assert server.wait(TIMEOUT) == 0
    assert server.stderr.read() == b"from Python\nfrom C"


def test_loading_shows_while_a_first_run_has_nothing_to_underline_yet():
    with launched_session([sys.executable, "-c", SLOW_SERVER]) as session:
        session.open("See you tommorow.", "text")
        session.diagnostics(len, TIMEOUT)


def test_commands_leave_nothing_behind():
    with launched_session([sys.executable, "-c", COUNTING_SERVER]) as session:
        for _ in range(20):
            session.request("workspace/executeCommand", command="corrigo.fixAll", arguments=["untitled:1"])
        assert session.request("workspace/executeCommand", command="count") < 5


def test_it_exits_at_the_end_of_its_input(launch):
    server = launch(SERVER)
    server.stdin.close()
    assert server.wait(TIMEOUT) == 1


def test_it_exits_when_its_editor_dies(launch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        server = launch(SERVER, editor_pid=editor.pid)
        editor.kill()
    assert server.wait(TIMEOUT) == 1


@pytest.mark.asyncio(loop_scope="session")
async def test_findings_come_before_the_model_and_loading_shows_as_progress(tmp_path, note):
    async with start(tmp_path, model=True) as editor:
        buffer = editor.open(note, "We will recieve the the guests.")
        assert len(await buffer.first()) == 2
        assert not any(v.kind == "end" for values in editor.client.progress_reports.values() for v in values)
        await editor.loaded()
        [values] = editor.client.progress_reports.values()
        assert values[0].kind == "begin"


@pytest.mark.asyncio(loop_scope="session")
async def test_without_its_model_it_says_so_and_carries_on(tmp_path, note):
    async with start(tmp_path) as editor:
        buffer = editor.open(note, "We will recieve the guests.")
        await editor.told("CORRIGO_MODEL_DIR")
        buffer.replace("guests", "guests tommorow")
        await buffer.shows("recieve", "tommorow")
