"""The server under strain: a full queue, a long text, a model that is late or missing, a crash."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Event

import pytest

from corrigo import Checker
from corrigo.errors import ModelError
from corrigo_web import main
from corrigo_web.app import create_app
from corrigo_web.options import Options

PATIENCE = 60
SHORT = {"text": "I recieved it."}
LONG = {"text": " ".join(f"The farmer counted {number} sheep in the field." for number in range(5000))}


@pytest.fixture
def serve(checker):
    checker.load()
    return lambda **options: create_app(checker, Options(**options)).test_client


@pytest.fixture
def long_check(checker, monkeypatch):
    """Starts a request for a long text. Gives its Check, and a function that makes its client leave."""
    begin, begun, has_left = checker.begin, Queue(), Event()

    def watched(text, **options):
        check = begin(text, **options)
        begun.put(check)
        return check

    def start(client):
        environ = {"waitress.client_disconnected": has_left.is_set}
        request = pool.submit(client().post, "/api/check", json=LONG, environ_overrides=environ)
        return begun.get(timeout=PATIENCE), lambda: has_left.set() or request.result(PATIENCE)

    monkeypatch.setattr(checker, "begin", watched)
    with ThreadPoolExecutor() as pool:
        yield start
        has_left.set()


def test_a_short_text_passes_a_long_one_and_long_ones_cannot_fill_the_queue(serve, long_check):
    client = serve(queue=4)
    check, _ = long_check(client)
    assert client().post("/api/check", json=LONG).status_code == 503
    assert client().post("/api/check", json=SHORT).json["findings"]
    assert not check.done


def test_a_full_queue_refuses_until_a_client_leaves(serve, long_check):
    client = serve(queue=1)
    check, leave = long_check(client)
    for reply in (
        client().post("/api/check", json=SHORT),
        client().post("/v2/check", data=SHORT | {"language": "en"}),
    ):
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
    leave()
    assert not check.done
    assert client().post("/api/check", json=SHORT).status_code == 200


def test_a_stream_reports_progress_and_frees_its_place_when_closed(serve):
    client = serve(queue=1)()
    with client.post("/api/check", json=LONG, headers={"Accept": "application/x-ndjson"}) as stream:
        report = json.loads(next(stream.iter_encoded()))
        assert 0 < report["checked"] < report["total"]
    assert client.post("/api/check", json=SHORT).status_code == 200


def test_health_follows_the_model(monkeypatch):
    checker, reported, go_on = Checker(), Event(), Event()

    def load(progress):
        progress("Downloading", 1, 4)
        reported.set()
        go_on.wait()
        go_on.clear()  # The retry waits again, and so stays out of later tests' logs.
        raise ModelError("no network")

    monkeypatch.setattr(checker, "load", load)
    client = create_app(checker, Options()).test_client()
    reported.wait(PATIENCE)
    health = client.get("/health")
    assert health.status_code == 503
    assert health.json == {"status": "loading", "detail": "Downloading", "progress": 0.25}
    assert client.get("/").status_code == 200
    go_on.set()
    reply = client.post("/api/check", json=SHORT)
    assert (reply.status_code, reply.json["error"]) == (503, "no network")
    assert client.get("/health").json["status"] == "failed"


def test_a_crash_keeps_the_text_out_of_the_log(serve, checker, monkeypatch, caplog):
    client = serve(queue=1)()
    with monkeypatch.context() as patch:
        patch.setattr(checker, "begin", lambda text, **_: {}[text])
        reply = client.post("/api/check", json=SHORT)
    assert reply.status_code == 500
    assert "KeyError" in caplog.text
    assert "recieved" not in caplog.text + reply.text
    assert client.post("/api/check", json=SHORT).status_code == 200


def test_completion_can_be_turned_off(serve):
    assert (
        serve(completion=False)().post("/api/complete", json={"text": "th", "offset": 2}).status_code == 404
    )


def test_a_port_in_use_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1])]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "cannot listen on 127.0.0.1" in line
